package dev.heddle.yarn.reach;

import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.reach.Code.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Walks from a job's main class, and from every class that the job may load by name. */
public final class Roots {
  public static final String SQL = ProgramJar.SPARK + "sql/";
  public static final String EXTENSIONS = SQL + "SparkSessionExtensionsProvider";
  private static final String SOURCES = SQL + "sources/DataSourceRegister";

  private final JobClasses classes;
  private final Hints hints;
  private final Reach reach;
  private final Set<String> found = new LinkedHashSet<>();

  private final Set<String> texts = new HashSet<>();
  private boolean usesSql;
  private boolean computesFormat;

  private Roots(JobClasses classes, Hints hints) {
    this.classes = classes;
    this.hints = hints;
    this.reach = new Reach(classes);
  }

  /** A class without a main method is taken for a library, any of whose methods may be called. */
  public static Reach walk(JobClasses classes, List<String> starts, Hints hints, SiteFiles site)
      throws IOException {
    Roots roots = new Roots(classes, hints);
    for (String start : starts) {
      Code code = classes.code(start);
      if (code != null && code.method(JobClasses.MAIN) == null) {
        roots.found.add(start);
      }
      roots.reach.start(start);
    }
    roots.found.addAll(hints.classes());
    roots.found.addAll(site.classes());
    for (String name : hints.inOtherSettings()) {
      if (!classes.jars().isEmpty() && classes.jars().get(0).owns(name)) {
        roots.found.add(name);
      }
    }
    roots.complete(site);
    return roots.reach;
  }

  private void complete(SiteFiles site) throws IOException {
    ComputedNames computed = new ComputedNames(classes, reach, hints);
    int inspected = 0;
    int opened;
    do {
      opened = found.size();
      reach.open(found);
      for (; inspected < reach.methods().size(); inspected++) {
        inspect(reach.methods().get(inspected));
      }
      if (usesSql) {
        addForSql(site);
      }
      found.addAll(computed.targets());
    } while (found.size() > opened);
  }

  private void inspect(Method method) throws IOException {
    if (method.owner().role() == Role.LIBRARY) {
      return;
    }
    for (AbstractInsnNode instruction : method.node().instructions) {
      String text = Instructions.text(instruction);
      if (text != null) {
        texts.add(text.toLowerCase(Locale.ROOT));
      }
      if (instruction instanceof MethodInsnNode call) {
        inspect(method, call);
      }
    }
  }

  private void inspect(Method caller, MethodInsnNode call) throws IOException {

    usesSql |= call.owner.startsWith(SQL);
    computesFormat |=
        call.owner.startsWith(SQL)
            && call.name.equals("format")
            && !Instructions.takesLiteral(call);
    if (call.owner.equals("java/util/ServiceLoader") && call.name.equals("load")) {
      for (String service : caller.owner().summary().usedClasses()) {
        found.addAll(classes.providersInJars(service));
      }
    }
  }

  private void addForSql(SiteFiles site) throws IOException {
    List<String> named = new ArrayList<>(hints.inOtherSettings());
    named.addAll(site.classesForSql());
    for (String name : named) {
      if (classes.code(name) != null) {
        found.add(name);
      }
    }
    found.addAll(classes.providersOf(EXTENSIONS));
    for (String source : classes.providersOf(SOURCES)) {
      Code code = classes.code(source);
      if (code != null && (computesFormat || isMentioned(code))) {
        found.add(source);
      }
    }
  }

  /** Whether a string in the job, such as a format or a statement, has the source's short name. */
  private boolean isMentioned(Code source) {
    MethodNode shortName = source.method("shortName()Ljava/lang/String;");
    String name = shortName == null ? null : Instructions.text(shortName.instructions.getFirst());
    for (String text : texts) {
      if (name == null || text.contains(name.toLowerCase(Locale.ROOT))) {
        return true;
      }
    }
    return false;
  }
}
