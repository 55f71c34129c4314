package dev.heddle.bootstrap.jvm;

import dev.heddle.bootstrap.settings.ScalaVersion;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;

/**
 * The paths in Heddle's directory of jars, which the build and the scripts use too. What only Scala
 * 2.12 needs lies in a directory below it.
 */
public final class RuntimeLayout {
  /**
   * A system property: where the archives are, which is among the jars or in the user's cache.
   * Empty means nowhere.
   */
  public static final String CLASSES_PROPERTY = "heddle.classes";

  /** What the directory is called in a container's working directory. */
  public static final String CONTAINER_DIRECTORY = "__heddle__";

  /** What a Spark home's directory of jars is called in a container's working directory. */
  public static final String CONTAINER_SPARK_JARS = "__spark_jars__";

  private RuntimeLayout() {}

  /** Where this JVM's jars are. */
  public static Path directory() {
    try {
      URL jar = RuntimeLayout.class.getProtectionDomain().getCodeSource().getLocation();
      return Path.of(jar.toURI()).resolveSibling("");
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** What the paths of one version's own files start with. */
  public static String prefix(ScalaVersion scala) {
    return scala == ScalaVersion.V2_12 ? "scala-2.12/" : "";
  }

  /** The whole class path: its manifest names every other jar, in a fixed order. */
  public static String mainJar(ScalaVersion scala) {
    return prefix(scala) + "heddle.jar";
  }

  /** What stands before a Spark home's jars, in place of {@link #mainJar}. */
  public static List<String> jarsBeforeSpark(ScalaVersion scala) {
    return List.of(
        "heddle-fronts-" + scala + ".jar",
        "heddle-relocated-engine.jar",
        "relocated-libraries.jar");
  }

  /** A class-data-sharing archive for the jars where they were built. It may be absent. */
  public static String localClasses(ScalaVersion scala) {
    return prefix(scala) + "local.jsa";
  }

  /** Like {@link #localClasses}, for the jars under a container's {@link #CONTAINER_DIRECTORY}. */
  public static String containerClasses(ScalaVersion scala) {
    return prefix(scala) + "container.jsa";
  }
}
