package org.apache.spark.scheduler;

/** Told of events in order, on one thread that all listeners share. */
public interface SparkListenerInterface {
  default void onApplicationStart(SparkListenerApplicationStart event) {}

  default void onApplicationEnd(SparkListenerApplicationEnd event) {}

  default void onExecutorAdded(SparkListenerExecutorAdded event) {}

  default void onExecutorRemoved(SparkListenerExecutorRemoved event) {}

  default void onJobStart(SparkListenerJobStart event) {}

  default void onJobEnd(SparkListenerJobEnd event) {}

  default void onStageSubmitted(SparkListenerStageSubmitted event) {}

  default void onStageCompleted(SparkListenerStageCompleted event) {}

  default void onTaskStart(SparkListenerTaskStart event) {}

  default void onTaskEnd(SparkListenerTaskEnd event) {}
}
