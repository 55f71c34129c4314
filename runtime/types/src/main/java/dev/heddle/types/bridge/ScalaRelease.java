package dev.heddle.types.bridge;

/** Tells which Scala library this JVM has. */
public final class ScalaRelease {
  /** Scala 2.12 has no such class. Its properties file would take longer to read. */
  public static final boolean IS_2_12 = !has("scala.collection.Stepper");

  private ScalaRelease() {}

  private static boolean has(String className) {
    try {
      Class.forName(className, false, ScalaRelease.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException absent) {
      return false;
    }
  }
}
