package org.apache.spark.scheduler;

/** Something that a listener is told. Times are milliseconds since the epoch. */
public interface SparkListenerEvent {
  default boolean logEvent() {
    return true;
  }
}
