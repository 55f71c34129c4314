package dev.heddle.yarn.reach;

import dev.heddle.yarn.linkage.ClassSummary;
import dev.heddle.yarn.reach.Code.Role;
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

/** Guesses which of its own classes a job uses under names that it computes. */
final class ComputedNames {
  private static final List<String> LOADING =
      List.of("forName", "loadClass", "classForName", "staticClass", "staticModule");

  /** What makes a loaded class run. */
  private static final Pattern RUNNING = Pattern.compile("newInstance|invoke|getField|reflect.*");

  private ComputedNames() {}

  /** The classes of which anything may be called. */
  static Set<String> targets(JobClasses classes, Reach reach, Hints hints) {
    List<Method> own = new ArrayList<>(reach.methods());
    own.removeIf(method -> method.owner().role() != Role.OWN);
    Set<String> loading = new HashSet<>(LOADING);
    for (Method method : own) {
      if (method.node().desc.endsWith(")Ljava/lang/Class;") && loads(method, Set.copyOf(LOADING))) {
        loading.add(method.node().name);
      }
    }
    Set<String> targets = new LinkedHashSet<>();
    for (Method method : own) {
      if (loads(method, loading)) {
        targets.addAll(usableBy(method, classes, hints));
      }
      if (calls(method)
          .anyMatch(call -> call.owner.equals("java/lang/Class") && call.name.contains("Method"))) {
        own.forEach(other -> targets.add(other.owner().summary().name()));
      }
    }
    return targets;
  }

  private static Stream<MethodInsnNode> calls(Method method) {
    return Arrays.stream(method.node().instructions.toArray())
        .filter(MethodInsnNode.class::isInstance)
        .map(MethodInsnNode.class::cast);
  }

  private static boolean loads(Method method, Set<String> loading) {
    return calls(method)
        .anyMatch(call -> loading.contains(call.name) && !Instructions.takesLiteral(call));
  }

  /**
   * The classes that the command line names, if any. Otherwise those that the loading method casts
   * to the type of, or looks up a method of. If it runs the class in another way, they are all.
   */
  private static List<String> usableBy(Method loader, JobClasses classes, Hints hints) {
    if (calls(loader).noneMatch(call -> RUNNING.matcher(call.name).matches())) {
      return List.of();
    }
    List<String> all = classes.ownClasses();
    List<String> meant = all.stream().filter(hints::name).toList();
    if (!meant.isEmpty()) {
      return meant;
    }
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
    all.removeIf(
        name ->
            !(types.isEmpty() && methods.isEmpty())
                && Collections.disjoint(types, classes.ancestors(name))
                && !declaresAny(classes.summary(name), methods));
    return all;
  }

  private static boolean declaresAny(Optional<ClassSummary> type, Set<String> methods) {
    return type.stream()
        .flatMap(found -> found.declaredMembers().stream())
        .anyMatch(member -> methods.stream().anyMatch(member::startsWith));
  }
}
