package org.apache.spark.api.java;

import org.apache.spark.SparkContext;
import org.apache.spark.SparkExecutorInfo;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.SparkStatusTracker;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The progress of recent jobs and stages. An unknown or forgotten id gives null. */
public class JavaSparkStatusTracker {
  private final SparkStatusTracker tracker;

  public JavaSparkStatusTracker(SparkContext context) {
    this.tracker = context.statusTracker();
  }

  public int[] getJobIdsForGroup(@Nullable String group) {
    return tracker.getJobIdsForGroup(group);
  }

  public int[] getActiveJobIds() {
    return tracker.getActiveJobIds();
  }

  public int[] getActiveStageIds() {
    return tracker.getActiveStageIds();
  }

  public @Nullable SparkJobInfo getJobInfo(int jobId) {
    return orNull(tracker.getJobInfo(jobId));
  }

  public @Nullable SparkStageInfo getStageInfo(int stageId) {
    return orNull(tracker.getStageInfo(stageId));
  }

  public SparkExecutorInfo[] getExecutorInfos() {
    return tracker.getExecutorInfos();
  }

  private static <T> @Nullable T orNull(Option<T> option) {
    return option.isEmpty() ? null : option.get();
  }
}
