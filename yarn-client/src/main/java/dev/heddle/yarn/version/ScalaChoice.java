package dev.heddle.yarn.version;

import dev.heddle.bootstrap.loading.ExtraClassPath;
import dev.heddle.bootstrap.settings.ApiSettings;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.yarn.linkage.JobJars;
import dev.heddle.yarn.linkage.ProgramJar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The Scala version of a job: the setting's, else the one that its jars show, else a fallback. */
public final class ScalaChoice {
  private ScalaChoice() {}

  /** The main class, and those that the engine will load by name. */
  public static List<String> entryClasses(String mainClass, Settings settings) {
    List<String> classes = new ArrayList<>(List.of(mainClass));
    classes.addAll(settings.get(ApiSettings.LISTENERS));
    classes.addAll(settings.get(DataSettings.KRYO_REGISTRATORS));
    return classes;
  }

  /** Refuses jars that do not fit one version. */
  public static ScalaVersion make(
      JobJars jars, String mainClass, Settings settings, ScalaVersion fallback) throws IOException {
    Optional<ScalaVersion> set = settings.find(ApplicationSettings.SCALA_VERSION);
    try (JarEvidence evidence =
        new JarEvidence(
            withMainClass(jars.atHand(), mainClass, settings), entryClasses(mainClass, settings))) {
      ScalaVersion chosen =
          set.orElse(evidence.version().orElse(named(jars.unread()).orElse(fallback)));
      evidence.requireFit(chosen, set.isPresent());
      return chosen;
    }
  }

  /**
   * Adds the extra class path's jar that has the main class, since such a program is submitted with
   * a placeholder jar.
   */
  private static List<Path> withMainClass(List<Path> jars, String mainClass, Settings settings) {
    List<Path> candidates = new ArrayList<>(jars);
    candidates.addAll(ExtraClassPath.entries(settings.get(JvmSettings.DRIVER_CLASS_PATH)));
    List<Path> all = new ArrayList<>(jars);
    for (Path candidate : candidates.size() == jars.size() ? List.<Path>of() : candidates) {
      try (ProgramJar jar = new ProgramJar(candidate)) {
        if (jar.owns(mainClass.replace('.', '/'))) {
          all.addAll(jars.contains(candidate) ? List.of() : List.of(candidate));
          break;
        }
      } catch (IOException notAJar) {
        continue;
      }
    }
    return all;
  }

  /** A Scala library's name ends in its version, as in {@code cats-core_2.12}. */
  private static Optional<ScalaVersion> named(List<String> unread) {
    for (String name : unread) {
      if (name.matches(".*_2\\.12([-:/].*|\\.jar)")) {
        return Optional.of(ScalaVersion.V2_12);
      }
      if (name.matches(".*_2\\.13([-:/].*|\\.jar)")) {
        return Optional.of(ScalaVersion.V2_13);
      }
    }
    return Optional.empty();
  }
}
