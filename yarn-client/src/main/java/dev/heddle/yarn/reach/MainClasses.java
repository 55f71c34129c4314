package dev.heddle.yarn.reach;

import dev.heddle.yarn.linkage.ClassSummary;
import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.version.ReachedClasses;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds where the programs of a jar start. */
public final class MainClasses {
  private final List<String> programs = new ArrayList<>();
  private final List<String> knowingSpark = new ArrayList<>();

  /** Reads the whole jar. */
  private MainClasses(ProgramJar jar) {
    Set<String> packagesKnowingSpark = new HashSet<>();
    for (String name : jar.classes()) {
      ClassSummary type;
      try {
        type = jar.read(name);
      } catch (IOException unreadableClass) {
        continue;
      }
      if (type.uses(ProgramJar.SPARK)) {
        knowingSpark.add(name);
        packagesKnowingSpark.add(ReachedClasses.ownPackages(name));
      }
      if (type.declaredMembers().contains(JobClasses.MAIN) && !name.endsWith("$")) {
        programs.add(name);
      }
    }
    if (!knowingSpark.isEmpty()) {
      programs.removeIf(name -> !packagesKnowingSpark.contains(ReachedClasses.ownPackages(name)));
    }
    programs.sort(null);
  }

  /**
   * The manifest's main class, or else every main class in packages that use Spark. That leaves out
   * the tools of bundled libraries. If no package uses Spark, every main class counts.
   */
  public static List<String> of(ProgramJar jar) throws IOException {
    Optional<String> declared = jar.mainClass();
    return declared.isPresent()
        ? List.of(declared.get())
        : new MainClasses(jar).programs.stream().map(name -> name.replace('/', '.')).toList();
  }

  /**
   * The internal name of a job's main class. If there is none, the jar is taken for a library, and
   * all its classes that use Spark are given.
   *
   * @param mainClass empty for the manifest's
   */
  public static List<String> starts(ProgramJar jar, String mainClass) throws IOException {
    String main = mainClass.isEmpty() ? jar.mainClass().orElse("") : mainClass;
    return main.isEmpty() ? new MainClasses(jar).knowingSpark : List.of(main.replace('.', '/'));
  }
}
