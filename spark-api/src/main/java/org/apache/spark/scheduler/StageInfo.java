package org.apache.spark.scheduler;

import org.apache.spark.executor.TaskMetrics;
import scala.Option;
import scala.collection.immutable.Seq;

/** An attempt of a stage. Its metrics are the sum of its tasks'. */
public record StageInfo(
    int stageId,
    int attemptNumber,
    String name,
    int numTasks,
    Seq<Object> parentIds,
    Option<Object> submissionTime,
    Option<Object> completionTime,
    Option<String> failureReason,
    TaskMetrics taskMetrics) {
  public String getStatusString() {
    return completionTime.isEmpty() ? "running" : failureReason.isEmpty() ? "succeeded" : "failed";
  }
}
