package dev.heddle.dataflow.scala;

import dev.heddle.types.bridge.ScalaRelease;
import java.io.Serializable;
import java.util.Objects;

/**
 * Stands in for the class that Scala 2.13 writes in place of an object such as {@code None}, so
 * that a file which holds one opens with 2.12 too.
 */
public final class ModuleProxy implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Class<?> moduleClass;

  ModuleProxy(Class<?> moduleClass) {
    this.moduleClass = moduleClass;
  }

  public static boolean standsFor(String className) {
    return className.equals("scala.runtime.ModuleSerializationProxy") && ScalaRelease.IS_2_12;
  }

  private Object readResolve() {
    return Objects.requireNonNull(Singletons.instanceOf(moduleClass));
  }
}
