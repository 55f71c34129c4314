package org.apache.spark;

import dev.heddle.api.context.Application;
import dev.heddle.api.control.StorageStatus;
import dev.heddle.driver.ExecutorStorage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The progress of recent jobs and stages. */
public class SparkStatusTracker {
  private record Described(
      String host, int port, int numRunningTasks, long cacheSize, long totalOnHeapStorageMemory)
      implements SparkExecutorInfo {}

  private final SparkContext context;
  private final Application application;

  SparkStatusTracker(SparkContext context) {
    this.context = context;
    this.application = context.application();
    application.status().followTasks(application.driver());
  }

  /** Null gives the jobs that are in no group. */
  public int[] getJobIdsForGroup(@Nullable String group) {
    return application.status().jobsInGroup(group);
  }

  public int[] getJobIdsForTag(String tag) {
    return application.status().jobsWithTag(tag);
  }

  public int[] getActiveJobIds() {
    return application.status().activeJobs();
  }

  public int[] getActiveStageIds() {
    return application.status().activeStages();
  }

  public Option<SparkJobInfo> getJobInfo(int jobId) {
    return Option.apply(application.status().job(jobId));
  }

  public Option<SparkStageInfo> getStageInfo(int stageId) {
    return Option.apply(application.status().stage(stageId));
  }

  /** The driver is always among them. */
  public SparkExecutorInfo[] getExecutorInfos() {
    StorageStatus status = new StorageStatus(context);
    List<SparkExecutorInfo> executors = new ArrayList<>();
    for (ExecutorStorage executor : status.executors()) {
      String address = executor.address();
      int colon = address.lastIndexOf(':');
      executors.add(
          new Described(
              address.substring(0, colon),
              Integer.parseInt(address.substring(colon + 1)),
              application.status().tasksRunningOn(executor.id()),
              status.memoryUsed(executor),
              executor.memoryBytes()));
    }
    return executors.toArray(SparkExecutorInfo[]::new);
  }
}
