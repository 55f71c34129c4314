package org.apache.spark;

import org.apache.spark.shuffle.ShuffleManager;

/** A seam: beside a Spark home, it gives a process what Spark's libraries ask of one. */
abstract class EnvInternals {
  public ShuffleManager shuffleManager() {
    return new ShuffleManager() {};
  }
}
