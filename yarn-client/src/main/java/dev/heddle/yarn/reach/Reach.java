package dev.heddle.yarn.reach;

import dev.heddle.yarn.linkage.ClassSummary;
import dev.heddle.yarn.linkage.ClassSummary.Reference;
import dev.heddle.yarn.reach.Code.Role;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The methods that a job can run. A method is live if live code calls it. It is also live if its
 * class is instantiated and it may be called through a parent, by live code or by code that is not
 * read. Spark's, Heddle's and the JDK's code is not read.
 */
public final class Reach {
  /** A walk reads at most this many classes that are the job's own or use Spark. */
  public static final int PROGRAM_CLASSES = 5000;

  /** A walk reads at most this many other classes, so that a large jar does not slow the start. */
  private static final int LIBRARY_CLASSES = 1000;

  private static final Set<String> CALLED_BY_SERIALIZATION =
      Set.of("readObject", "writeObject", "readResolve", "writeReplace");

  private static final Pattern CALLED_BY_REFLECTION =
      Pattern.compile("<init>|main|apply|(get|set|is)[A-Z]\\w*");

  private static final Pattern NAMING =
      Pattern.compile("getLog(ger)?|getSimpleName|desiredAssertionStatus");

  private final JobClasses source;
  private final Map<String, Code> touched = new LinkedHashMap<>();
  private final Set<String> named = new LinkedHashSet<>();
  private final Set<String> instantiated = new HashSet<>();
  private final Set<String> opened = new HashSet<>();
  private final Set<String> reflected = new HashSet<>();

  /** The signatures of all virtual calls. */
  private final Set<String> called = new HashSet<>();

  /** By signature, the methods of instantiated classes. */
  private final Map<String, List<Method>> candidates = new HashMap<>();

  private final Set<MethodNode> live = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Method> read = new ArrayList<>();
  private final Queue<Method> ofProgram = new ArrayDeque<>();
  private final Queue<Method> ofLibraries = new ArrayDeque<>();
  private int libraryClasses;

  public Reach(JobClasses source) {
    this.source = source;
  }

  /** The live methods, nearest to the roots first. */
  public List<Method> methods() {
    return read;
  }

  /** The classes that live code may load, less those that are not read. */
  public Collection<Code> classes() {
    return touched.values();
  }

  /** The roots, and the classes that the job's strings name. They need not exist. */
  public Set<String> named() {
    return named;
  }

  public boolean isCutShort() {
    return touched.size() - libraryClasses > PROGRAM_CLASSES;
  }

  /** Follows a class's main method. */
  public void start(String mainClass) throws IOException {
    named.add(mainClass);
    callExactly(mainClass, JobClasses.MAIN);
    walk();
  }

  /** Follows classes that are loaded by name, assuming that any of their methods may be called. */
  public void open(Collection<String> names) throws IOException {
    for (String name : names) {
      name(name);
    }
    walk();
  }

  /** The method that a call runs, if its code is read and no override can run in its place. */
  public Optional<Method> onlyTarget(int opcode, Reference call) throws IOException {
    String signature = call.name().concat(call.descriptor());
    Method declared = resolve(call.owner(), signature);
    if (declared == null || declared.node().instructions.size() == 0) {
      return Optional.empty();
    }
    for (Method other : candidates.getOrDefault(signature, List.of())) {
      if (isVirtual(opcode)
          && other.node() != declared.node()
          && source.ancestors(other.owner().summary().name()).contains(call.owner())) {
        return Optional.empty();
      }
    }
    return Optional.of(declared);
  }

  private void walk() throws IOException {
    while (!isCutShort()) {
      Method next = ofProgram.poll();
      next = next == null && libraryClasses < LIBRARY_CLASSES ? ofLibraries.poll() : next;
      if (next == null) {
        return;
      }
      read.add(next);
      for (AbstractInsnNode instruction : next.node().instructions) {
        follow(next.owner(), instruction);
      }
    }
  }

  private void follow(Code user, AbstractInsnNode instruction) throws IOException {
    String type = Instructions.type(instruction);
    Reference member = Instructions.member(instruction);
    String text = user.role() == Role.LIBRARY ? null : Instructions.text(instruction);
    for (String name : text == null ? List.<String>of() : Names.in(text)) {
      name(name);
    }
    if (type == null) {
      return;
    }
    touch(type);
    if (member == null) {
      if (Instructions.literal(instruction) != null && !onlyNames(user, instruction, type)) {
        makeByReflection(type);
      }
    } else if (member.descriptor().startsWith("(")) {
      String signature = member.name().concat(member.descriptor());
      callExactly(type, signature);
      if (member.name().equals("<init>")) {
        instantiate(type);
      } else if (isVirtual(instruction.getOpcode()) && called.add(signature)) {
        candidates.getOrDefault(signature, List.of()).forEach(this::enliven);
      }
    }
  }

  /** Whether a class literal is only for a logger's name, or a Scala object's writeReplace. */
  private static boolean onlyNames(Code user, AbstractInsnNode literal, String type) {
    return (type.endsWith("$") && type.equals(user.summary().name()))
        || (literal.getNext() instanceof MethodInsnNode call
            && NAMING.matcher(call.name).matches());
  }

  private static boolean isVirtual(int opcode) {
    return opcode != Opcodes.INVOKESTATIC && opcode != Opcodes.INVOKESPECIAL;
  }

  private void name(String name) throws IOException {
    named.add(name);
    openAll(name);
  }

  private @Nullable Code touch(String name) throws IOException {
    Code code = touched.get(name);
    if (code == null && (code = source.code(name)) != null) {
      touched.put(name, code);
      libraryClasses += code.role() == Role.LIBRARY ? 1 : 0;
      for (String parent : code.summary().parents()) {
        touch(parent);
      }
      MethodNode initializer = code.method("<clinit>()V");
      if (initializer != null) {
        enliven(new Method(code, initializer));
      }
      if (code.role() != Role.LIBRARY) {
        followAnnotations(code);
      }
    }
    return code;
  }

  private void followAnnotations(Code code) throws IOException {
    Annotations annotations = code.annotations();
    for (MethodNode method : annotations.methods) {
      enliven(new Method(code, method));
    }
    for (String name : annotations.classes) {
      makeByReflection(name);
    }
  }

  /** Code that is given a class literal may instantiate the class, and use it as a bean. */
  private void makeByReflection(String name) throws IOException {
    Code code = touch(name);
    if (code != null && reflected.add(name)) {
      instantiate(name);
      for (MethodNode method : code.methods()) {
        if (CALLED_BY_REFLECTION.matcher(method.name).matches()) {
          enliven(new Method(code, method));
        }
      }
    }
  }

  private void callExactly(String owner, String signature) throws IOException {
    Method method = resolve(owner, signature);
    if (method != null) {
      enliven(method);
    }
  }

  private @Nullable Method resolve(String owner, String signature) throws IOException {
    for (String ancestor : touch(owner) == null ? Set.<String>of() : source.ancestors(owner)) {
      Code code = touched.get(ancestor);
      MethodNode method = code == null ? null : code.method(signature);
      if (code != null && method != null) {
        return new Method(code, method);
      }
    }
    return null;
  }

  private void openAll(String name) throws IOException {
    if (touch(name) == null || !opened.add(name)) {
      return;
    }
    instantiate(name);
    for (String ancestor : source.ancestors(name)) {
      Code code = touched.get(ancestor);
      for (MethodNode method : code == null ? List.<MethodNode>of() : code.methods()) {
        // Synthetic methods are skipped, since they refer to every lambda of the class.
        if (code != null && (method.access & Opcodes.ACC_SYNTHETIC) == 0) {
          enliven(new Method(code, method));
        }
      }
    }
  }

  private void instantiate(String name) throws IOException {
    Code made = touch(name);
    if (made == null || !instantiated.add(name)) {
      return;
    }
    List<Code> lineage = new ArrayList<>();
    List<Optional<ClassSummary>> unread = new ArrayList<>();
    for (String ancestor : source.ancestors(name)) {
      Code code = touched.get(ancestor);
      if (code != null) {
        lineage.add(code);
      }
      // A library's class counts as unread: the walk may end before it finds the library's call.
      if (code == null || (code.role() == Role.LIBRARY && made.role() != Role.LIBRARY)) {
        unread.add(source.summary(ancestor));
      }
    }
    for (Code code : lineage) {
      for (MethodNode method : code.methods()) {
        if ((method.access & Opcodes.ACC_STATIC) == 0 && !method.name.equals("<init>")) {
          offer(new Method(code, method), unread);
        }
      }
    }
  }

  private void offer(Method method, List<Optional<ClassSummary>> unreadParents) {
    String signature = method.node().name.concat(method.node().desc);
    boolean wanted =
        called.contains(signature) || CALLED_BY_SERIALIZATION.contains(method.node().name);
    for (Optional<ClassSummary> parent : unreadParents) {
      wanted |= parent.isEmpty() || parent.get().declaredMembers().contains(signature);
    }
    candidates.computeIfAbsent(signature, first -> new ArrayList<>()).add(method);
    if (wanted) {
      enliven(method);
    }
  }

  private void enliven(Method method) {
    if (live.add(method.node())) {
      (method.owner().role() == Role.LIBRARY ? ofLibraries : ofProgram).add(method);
    }
  }
}
