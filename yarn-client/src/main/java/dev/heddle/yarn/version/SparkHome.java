package dev.heddle.yarn.version;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Settings;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The user's installation of Spark, which decides for jars that show no Scala version. */
public final class SparkHome {
  /** Where spark-class keeps its caller's SPARK_HOME, which it replaces. */
  private static final String VARIABLE = "HEDDLE_CALLERS_SPARK_HOME";

  private SparkHome() {}

  /** The home's Scala version, or 2.13 if there is no home. */
  public static ScalaVersion scalaVersion(Settings settings, Map<String, String> environment) {
    String named = settings.find(ApplicationSettings.SPARK_HOME).orElse("");
    String home = named.isEmpty() ? environment.getOrDefault(VARIABLE, "") : named;
    Optional<ScalaVersion> found = home.isEmpty() ? Optional.empty() : of(new File(home, "jars"));
    if (found.isEmpty() && !named.isEmpty()) {
      throw new InvalidSettingException(
          ApplicationSettings.SPARK_HOME.key()
              + " is '"
              + named
              + "', but its jars directory holds no Spark for Scala 2.12 or 2.13. Name the"
              + " directory that Spark is installed in, or remove the setting.");
    }
    return found.orElse(ScalaVersion.V2_13);
  }

  private static Optional<ScalaVersion> of(File jars) {
    String[] files = jars.list();
    // Another Heddle has a Scala library too, but no Spark.
    if (files == null || List.of(files).contains("heddle.jar")) {
      return Optional.empty();
    }
    for (ScalaVersion scala : ScalaVersion.values()) {
      for (String file : files) {
        if (file.startsWith("spark-core_" + scala) || file.startsWith("scala-library-" + scala)) {
          return Optional.of(scala);
        }
      }
    }
    return Optional.empty();
  }
}
