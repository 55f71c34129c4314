package dev.heddle.yarn.check;

import static dev.heddle.yarn.linkage.ProgramJar.SCALA;
import static dev.heddle.yarn.linkage.ProgramJar.SPARK;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.loading.UnsupportedApi;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.yarn.home.Fitness;
import dev.heddle.yarn.linkage.ClassSummary;
import dev.heddle.yarn.linkage.Linker;
import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.version.CallersHome;
import dev.heddle.yarn.version.ScalaChoice;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds what a jar uses of Spark and Scala that Heddle lacks. It runs no code. */
public final class JarCheck {
  private static final int USERS_SHOWN = 3;

  private final Linker linker;
  private final SortedMap<String, SortedSet<String>> usersByMissing = new TreeMap<>();

  private JarCheck(Linker linker) {
    this.linker = linker;
  }

  /**
   * Prints a verdict for each jar, and returns whether all of them passed. Each is judged under the
   * Scala version that it would run with, and may use classes of the others.
   */
  public static boolean report(
      List<String> names, String mainClass, Settings settings, PrintStream out) throws IOException {
    if (names.isEmpty()) {
      throw new InvalidSettingException("--check needs at least one jar.");
    }
    boolean passed = true;
    Map<String, ProgramJar> jars = new LinkedHashMap<>();
    for (String name : names) {
      try {
        jars.put(name, new ProgramJar(Path.of(name)));
      } catch (IOException e) {
        out.println(name + ": cannot be read as a jar: " + e);
        passed = false;
      }
    }
    for (Map.Entry<String, ProgramJar> jar : jars.entrySet()) {
      String name = jar.getKey();
      ScalaVersion scala =
          settings
              .find(ApplicationSettings.SCALA_VERSION)
              .orElse(new ScalaChoice(name, mainClass, settings).preference(System.getenv()));
      List<ProgramJar> classPath = new ArrayList<>(List.of(jar.getValue()));
      classPath.addAll(jars.values());
      try {
        passed &= judge(name, classPath, scala, settings, out);
      } catch (IOException e) {
        out.println(name + ": cannot be read as a jar: " + e);
        passed = false;
      }
    }
    for (ProgramJar jar : jars.values()) {
      jar.close();
    }
    return passed;
  }

  /** Judges the first jar against Heddle alone and, if that will not do, with the Spark home. */
  private static boolean judge(
      String name, List<ProgramJar> jars, ScalaVersion scala, Settings settings, PrintStream out)
      throws IOException {
    Optional<SparkHome> home = CallersHome.find(settings, System.getenv());
    Map<String, SortedSet<String>> missing = findMissing(Arrangement.alone(scala, home), jars);
    String note = "";
    if (!missing.isEmpty() && !settings.get(ApplicationSettings.SPARK_LIBRARIES).equals("false")) {
      note = "checked without a Spark home. " + SparkHome.REMEDY;
      if (home.isPresent()) {
        Optional<String> objection = Fitness.objection(home.get(), scala, System.getenv());
        note = "checked without the Spark home, which " + objection.orElse("");
        if (objection.isEmpty()) {
          note = "checked with the libraries of " + home.get();
          missing =
              findMissing(new Arrangement(scala, Arrangement.Borrowing.LIBRARIES, home), jars);
        }
      }
    }
    out.println(
        name + (missing.isEmpty() ? ": uses nothing that" : ": needs what") + " Heddle lacks");
    missing.forEach((what, users) -> out.println("  " + what + ", in " + someOf(users)));
    if (missing.keySet().stream().anyMatch(what -> what.contains("scala."))) {
      out.println("  (checked with Scala " + scala + ")");
    }
    if (!note.isEmpty()) {
      out.println("  (" + note + ")");
    }
    return missing.isEmpty();
  }

  private static String someOf(SortedSet<String> users) {
    String first = users.stream().limit(USERS_SHOWN).collect(Collectors.joining(", "));
    return users.size() > USERS_SHOWN
        ? first + " and " + (users.size() - USERS_SHOWN) + " more"
        : first;
  }

  private static Map<String, SortedSet<String>> findMissing(
      Arrangement arrangement, List<ProgramJar> jars) throws IOException {
    try (Linker linker = new Linker(arrangement, jars)) {
      JarCheck check = new JarCheck(linker);
      for (String name : jars.get(0).classes()) {
        check.check(jars.get(0).read(name));
      }
      return check.usersByMissing;
    }
  }

  private void check(ClassSummary user) throws IOException {
    if (user.isBeforeScala212()) {
      note("Scala 2.11 or older", user);
      return;
    }
    for (String used : user.usedClasses()) {
      String dotted = used.replace('/', '.');
      if ((used.startsWith(SPARK) || used.startsWith(SCALA))
          && (!linker.has(used) || UnsupportedApi.outOfScope(dotted).isPresent())) {
        note(UnsupportedApi.describe(dotted), user);
      }
    }
    for (ClassSummary.Reference used : user.usedMembers()) {
      if ((used.owner().startsWith(SCALA) || linker.descendsFromSpark(used.owner()))
          && !linker.resolves(used)) {
        note(used.toString(), user);
      }
    }
  }

  private void note(String missing, ClassSummary user) {
    usersByMissing
        .computeIfAbsent(missing, key -> new TreeSet<>())
        .add(user.name().replace('/', '.'));
  }
}
