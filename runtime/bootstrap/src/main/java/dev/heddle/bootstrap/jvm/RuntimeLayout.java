package dev.heddle.bootstrap.jvm;

/** The names in Heddle's directory of jars, which the build and the scripts use too. */
public final class RuntimeLayout {
  /** The whole class path: its manifest names every other jar, in a fixed order. */
  public static final String MAIN_JAR = "heddle.jar";

  /** A class-data-sharing archive for the jars where they were built. It may be absent. */
  public static final String LOCAL_CLASSES = "local.jsa";

  /** The same for the jars as a container sees them, under {@link #CONTAINER_DIRECTORY}. */
  public static final String CONTAINER_CLASSES = "container.jsa";

  /** A system property: where those two are, which is beside the jars or in the user's cache. */
  public static final String CLASSES_PROPERTY = "heddle.classes";

  /** What the directory is called in a container's working directory. */
  public static final String CONTAINER_DIRECTORY = "__heddle__";

  private RuntimeLayout() {}
}
