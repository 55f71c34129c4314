package org.apache.spark;

import dev.heddle.bootstrap.jvm.Arrangement;

/** Scala's package object. */
public final class package$ {
  public static final package$ MODULE$ = new package$();

  private package$() {}

  public String SPARK_VERSION() {
    return Arrangement.current().sparkRelease();
  }

  public String SPARK_VERSION_SHORT() {
    return SPARK_VERSION();
  }
}
