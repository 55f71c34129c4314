package dev.heddle.types.bridge;

/** Tells which Scala library this JVM has. */
public final class ScalaRelease {
  /** Detected by a class that only 2.13 has, which is quicker than reading Scala's version file. */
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
