package dev.heddle.bootstrap.settings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An installation of Spark.
 *
 * @param release as its jars name it, such as 3.5.9 or 3.5.1-vendor-2
 * @param jars the directory of its jars
 */
public record SparkHome(ScalaVersion scala, String release, Path jars) {
  /** The releases whose libraries Heddle runs, for messages. */
  private static final String TESTED = "Spark 3.5 with Scala 2.12, or Spark 4.3 with Scala 2.13";

  /** What to tell a user who has no suitable Spark home. */
  public static final String REMEDY = "Set SPARK_HOME to an installation of " + TESTED + ".";

  /** The home with these jars. Empty unless they hold a Spark for Scala 2.12 or 2.13. */
  public static Optional<SparkHome> withJarsIn(Path jars) {
    List<String> files = jarsIn(jars);
    for (ScalaVersion scala : ScalaVersion.values()) {
      String core = "spark-core_" + scala + "-";
      for (String file : files) {
        if (file.startsWith(core)) {
          String release = file.substring(core.length(), file.lastIndexOf('.'));
          return Optional.of(new SparkHome(scala, release, jars));
        }
      }
    }
    return Optional.empty();
  }

  private static List<String> jarsIn(Path directory) {
    String[] files = directory.toFile().list();
    List<String> names = new ArrayList<>();
    for (String file : files == null ? new String[0] : files) {
      if (file.endsWith(".jar")) {
        names.add(file);
      }
    }
    names.sort(null);
    return names;
  }

  /** Sorted, so that every machine has them in one order. */
  public List<String> jarNames() {
    return jarsIn(jars);
  }

  public List<Path> jarPaths() {
    List<Path> paths = new ArrayList<>();
    for (String name : jarNames()) {
      paths.add(jars.resolve(name));
    }
    return paths;
  }

  /** Whether this is a vendor's build, which adds a suffix to the number of Apache's release. */
  public boolean isVendors() {
    return !release.matches("\\d+\\.\\d+\\.\\d+");
  }

  /**
   * Why this home's libraries cannot serve a program of the wanted Scala version. The text
   * completes "The Spark home ...".
   */
  public Optional<String> mismatch(ScalaVersion wanted) {
    String tested = scala.sparkRelease();
    if (!release.startsWith(tested.substring(0, tested.lastIndexOf('.') + 1))) {
      return Optional.of("is " + this + ", and Heddle runs only the libraries of " + TESTED);
    }
    return scala == wanted
        ? Optional.empty()
        : Optional.of("is " + this + ", and the application runs with Scala " + wanted);
  }

  /** Whether the home has Hadoop. Some builds of Spark leave it to SPARK_DIST_CLASSPATH. */
  public boolean hasHadoop() {
    for (String name : jarNames()) {
      if (name.startsWith("hadoop-client-api") || name.startsWith("hadoop-common")) {
        return true;
      }
    }
    return false;
  }

  @Override
  public String toString() {
    return "Spark " + release + " with Scala " + scala;
  }
}
