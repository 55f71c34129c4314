package dev.heddle.yarn.reach;

import dev.heddle.yarn.linkage.ClassSummary;
import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.reach.Code.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Guesses which of its classes a job uses under names that it computes. */
final class ComputedNames {
  /** The loading methods of Scala's mirrors. Others are known by their descriptors. */
  private static final Set<String> LOADING = Set.of("staticClass", "staticModule");

  /** The names of the reflective calls that run a loaded class's code. */
  private static final Pattern RUNNING = Pattern.compile("newInstance|invoke|getField|reflect.*");

  private final JobClasses classes;
  private final Reach reach;
  private final Hints hints;
  private final Set<String> candidates = new LinkedHashSet<>();

  ComputedNames(JobClasses classes, Reach reach, Hints hints) {
    this.classes = classes;
    this.reach = reach;
    this.hints = hints;
  }

  /** The classes that the job may load by a computed name. Any of their methods may be called. */
  Set<String> targets() throws IOException {
    List<Method> program = new ArrayList<>(reach.methods());
    program.removeIf(method -> method.owner().role() == Role.LIBRARY);
    List<Method> own =
        program.stream().filter(method -> method.owner().role() == Role.OWN).toList();
    Set<String> loading = new HashSet<>(LOADING);
    Set<String> running = new HashSet<>();
    for (Method method : own) {
      if (method.node().desc.endsWith(")Ljava/lang/Class;") && loads(method, LOADING)) {
        loading.add(method.node().name);
      }
      if (method.node().desc.contains("Ljava/lang/Class;") && runs(method, Set.of())) {
        running.add(method.node().name);
      }
    }
    Set<String> targets = new LinkedHashSet<>();
    for (Method method : program) {
      if (loads(method, loading) && runs(method, running)) {
        targets.addAll(usableBy(method));
      }
    }
    if (own.stream()
        .flatMap(ComputedNames::calls)
        .anyMatch(call -> call.owner.equals("java/lang/Class") && call.name.contains("Method"))) {
      own.forEach(other -> targets.add(other.owner().summary().name()));
    }
    if (targets.isEmpty() && isStartedByFramework()) {
      candidates().stream().filter(this::usesSpark).forEach(targets::add);
    }
    return targets;
  }

  /** Whether the walk has met no use of Spark, but a library that makes objects by reflection. */
  private boolean isStartedByFramework() {
    return reach.classes().stream().noneMatch(code -> code.summary().uses(ProgramJar.SPARK))
        && reach.methods().stream()
            .anyMatch(method -> method.owner().role() == Role.LIBRARY && runs(method, Set.of()));
  }

  private boolean usesSpark(String name) {
    return classes.summary(name).filter(type -> type.uses(ProgramJar.SPARK)).isPresent();
  }

  /** The job's own classes, and those of its jars that its configuration files name. */
  private Set<String> candidates() throws IOException {
    if (candidates.isEmpty() && !classes.jars().isEmpty()) {
      candidates.addAll(hints.inOtherSettings());
      candidates.addAll(hints.inFiles());
      for (ProgramJar jar : classes.jars()) {
        candidates.addAll(ConfigurationFiles.classesIn(jar));
      }
      candidates.removeIf(name -> classes.code(name) == null);
      candidates.addAll(classes.ownClasses());
    }
    return candidates;
  }

  private static Stream<MethodInsnNode> calls(Method method) {
    return Arrays.stream(method.node().instructions.toArray())
        .filter(MethodInsnNode.class::isInstance)
        .map(MethodInsnNode.class::cast);
  }

  private static boolean loads(Method method, Set<String> loading) {
    return calls(method)
        .filter(call -> !Instructions.takesLiteral(call))
        .anyMatch(
            call ->
                loading.contains(call.name)
                    || (call.desc.endsWith(")Ljava/lang/Class;")
                        && call.desc.contains("Ljava/lang/String;")));
  }

  private static boolean runs(Method method, Set<String> running) {
    return calls(method)
        .anyMatch(call -> running.contains(call.name) || RUNNING.matcher(call.name).matches());
  }

  /**
   * The candidates that the loading method could use: those of a type that it casts to, or with a
   * method that it looks up. If it does neither, and is the job's own, all candidates count. If the
   * command line names some of them, only those are given.
   */
  private List<String> usableBy(Method loader) throws IOException {
    Set<String> types = new HashSet<>();
    Set<String> methods = new HashSet<>();
    String lastText = "";
    for (AbstractInsnNode instruction : loader.node().instructions) {
      lastText = Objects.requireNonNullElse(Instructions.text(instruction), lastText);
      if (instruction instanceof TypeInsnNode cast && cast.getOpcode() == Opcodes.CHECKCAST) {
        types.add(cast.desc);
      } else if (instruction instanceof MethodInsnNode call
          && call.name.matches("get(Declared)?Method")) {
        methods.add(lastText + "(");
      }
    }
    List<String> all = new ArrayList<>(candidates());
    all.removeIf(
        name ->
            types.isEmpty() && methods.isEmpty()
                ? loader.owner().role() != Role.OWN
                : Collections.disjoint(types, classes.ancestors(name))
                    && !declaresAny(classes.summary(name), methods));
    List<String> meant = all.stream().filter(hints::name).toList();
    return meant.isEmpty() ? all : meant;
  }

  private static boolean declaresAny(Optional<ClassSummary> type, Set<String> methods) {
    return type.stream()
        .flatMap(found -> found.declaredMembers().stream())
        .anyMatch(member -> methods.stream().anyMatch(member::startsWith));
  }
}
