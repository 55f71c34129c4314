package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** The companion of {@link SparkEnv}. */
public final class SparkEnv$ {
  public static final SparkEnv$ MODULE$ = new SparkEnv$();

  private SparkEnv$() {}

  public @Nullable SparkEnv get() {
    return SparkEnv.get();
  }

  public void set(@Nullable SparkEnv environment) {
    SparkEnv.set(environment);
  }
}
