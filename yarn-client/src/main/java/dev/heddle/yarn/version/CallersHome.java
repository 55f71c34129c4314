package dev.heddle.yarn.version;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.SparkHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Finds the user's installation of Spark. */
public final class CallersHome {
  /** Where spark-class keeps its caller's SPARK_HOME, which it replaces. */
  private static final String VARIABLE = "HEDDLE_CALLERS_SPARK_HOME";

  /** The variable in which spark-class names the home's conf directory, if that is to be read. */
  public static final String CONFIGURATION = "HEDDLE_SPARK_HOME_CONF";

  private CallersHome() {}

  /** What the setting names, or else the caller's SPARK_HOME, whatever it holds. */
  public static Optional<Path> directory(Settings settings, Map<String, String> environment) {
    String named = settings.find(ApplicationSettings.SPARK_HOME).orElse("");
    String home = named.isEmpty() ? environment.getOrDefault(VARIABLE, "") : named;
    return home.isEmpty() ? Optional.empty() : Optional.of(Path.of(home));
  }

  /** The {@link #directory}, if it has a spark-submit of any release of Spark, and not Heddle's. */
  public static Optional<Path> toHandOverTo(Settings settings, Map<String, String> environment)
      throws IOException {
    Optional<Path> home = directory(settings, environment);
    Path script = home.orElse(Path.of("")).resolve("bin/spark-submit");
    return home.isPresent()
            && Files.isExecutable(script)
            && !Files.exists(script.toRealPath().resolveSibling("share-classes"))
        ? home
        : Optional.empty();
  }

  /** The home that the setting names, or else the caller's SPARK_HOME if that holds a Spark. */
  public static Optional<SparkHome> find(Settings settings, Map<String, String> environment) {
    String named = settings.find(ApplicationSettings.SPARK_HOME).orElse("");
    Optional<Path> home = directory(settings, environment);
    Optional<SparkHome> found =
        home.isEmpty()
            ? Optional.empty()
            : SparkHome.withJarsIn(home.get().resolve("jars").toAbsolutePath());
    if (found.isEmpty() && !named.isEmpty()) {
      throw new InvalidSettingException(
          ApplicationSettings.SPARK_HOME.key()
              + " is '"
              + named
              + "', but its jars directory holds no Spark for Scala 2.12 or 2.13. Name the"
              + " directory that Spark is installed in, or remove the setting.");
    }
    return found;
  }

  /**
   * The home that the setting names, unless spark-class has already read that home's configuration.
   */
  public static Optional<String> withUnreadConfiguration(
      Settings settings, Map<String, String> environment) {
    String named = settings.find(ApplicationSettings.SPARK_HOME).orElse("");
    String own = Files.isDirectory(Path.of(named, "conf")) ? named + "/conf" : "";
    return named.isEmpty() || own.equals(environment.getOrDefault(CONFIGURATION, ""))
        ? Optional.empty()
        : Optional.of(named);
  }

  /** The home's Scala version, or 2.13 if there is no home. */
  public static ScalaVersion scalaVersion(Settings settings, Map<String, String> environment) {
    Optional<SparkHome> home = find(settings, environment);
    return home.isPresent() ? home.get().scala() : ScalaVersion.V2_13;
  }
}
