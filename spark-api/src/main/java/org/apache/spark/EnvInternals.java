package org.apache.spark;

import org.apache.spark.shuffle.ShuffleManager;

/**
 * A seam. With Spark's libraries, {@code spark-fronts} replaces it with a class that gives a
 * process what those libraries need.
 */
abstract class EnvInternals {
  public ShuffleManager shuffleManager() {
    return new ShuffleManager() {};
  }
}
