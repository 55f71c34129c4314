package org.apache.spark.scheduler;

/** Told of events in order, on one thread that the program's listeners share. */
public interface SparkListenerInterface {
  default void onApplicationStart(SparkListenerApplicationStart event) {}

  default void onApplicationEnd(SparkListenerApplicationEnd event) {}

  default void onEnvironmentUpdate(SparkListenerEnvironmentUpdate event) {}

  default void onExecutorAdded(SparkListenerExecutorAdded event) {}

  default void onExecutorRemoved(SparkListenerExecutorRemoved event) {}

  default void onJobStart(SparkListenerJobStart event) {}

  default void onJobEnd(SparkListenerJobEnd event) {}

  default void onStageSubmitted(SparkListenerStageSubmitted event) {}

  default void onStageCompleted(SparkListenerStageCompleted event) {}

  default void onTaskStart(SparkListenerTaskStart event) {}

  default void onTaskEnd(SparkListenerTaskEnd event) {}

  default void onUnpersistRDD(SparkListenerUnpersistRDD event) {}

  default void onOtherEvent(SparkListenerEvent event) {}

  // Heddle never calls the rest.

  default void onTaskGettingResult(SparkListenerTaskGettingResult event) {}

  default void onBlockManagerAdded(SparkListenerBlockManagerAdded event) {}

  default void onBlockManagerRemoved(SparkListenerBlockManagerRemoved event) {}

  default void onBlockUpdated(SparkListenerBlockUpdated event) {}

  default void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate event) {}

  default void onStageExecutorMetrics(SparkListenerStageExecutorMetrics event) {}

  default void onSpeculativeTaskSubmitted(SparkListenerSpeculativeTaskSubmitted event) {}

  default void onUnschedulableTaskSetAdded(SparkListenerUnschedulableTaskSetAdded event) {}

  default void onUnschedulableTaskSetRemoved(SparkListenerUnschedulableTaskSetRemoved event) {}

  default void onResourceProfileAdded(SparkListenerResourceProfileAdded event) {}

  default void onExecutorExcluded(SparkListenerExecutorExcluded event) {}

  default void onExecutorExcludedForStage(SparkListenerExecutorExcludedForStage event) {}

  default void onExecutorUnexcluded(SparkListenerExecutorUnexcluded event) {}

  default void onNodeExcluded(SparkListenerNodeExcluded event) {}

  default void onNodeExcludedForStage(SparkListenerNodeExcludedForStage event) {}

  default void onNodeUnexcluded(SparkListenerNodeUnexcluded event) {}

  default void onExecutorBlacklisted(SparkListenerExecutorBlacklisted event) {}

  default void onExecutorBlacklistedForStage(SparkListenerExecutorBlacklistedForStage event) {}

  default void onExecutorUnblacklisted(SparkListenerExecutorUnblacklisted event) {}

  default void onNodeBlacklisted(SparkListenerNodeBlacklisted event) {}

  default void onNodeBlacklistedForStage(SparkListenerNodeBlacklistedForStage event) {}

  default void onNodeUnblacklisted(SparkListenerNodeUnblacklisted event) {}
}
