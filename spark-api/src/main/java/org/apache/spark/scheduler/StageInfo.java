package org.apache.spark.scheduler;

import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.storage.RDDInfo;
import scala.Option;
import scala.collection.immutable.Seq;

/** An attempt of a stage. Its metrics are the sum of its tasks'. Its details are its call site. */
public record StageInfo(
    int stageId,
    int attemptNumber,
    String name,
    int numTasks,
    Seq<Object> parentIds,
    Option<Object> submissionTime,
    Option<Object> completionTime,
    Option<String> failureReason,
    TaskMetrics taskMetrics,
    Seq<RDDInfo> rddInfos,
    String details,
    scala.collection.mutable.HashMap<Object, AccumulableInfo> accumulables) {
  /** There is only the default profile. */
  public int resourceProfileId() {
    return 0;
  }

  public String getStatusString() {
    return completionTime.isEmpty() ? "running" : failureReason.isEmpty() ? "succeeded" : "failed";
  }
}
