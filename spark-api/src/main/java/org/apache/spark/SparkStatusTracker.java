package org.apache.spark;

import dev.heddle.api.context.Application;
import dev.heddle.types.language.Unchecked;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The progress of recent jobs and stages. */
public class SparkStatusTracker {
  private final Application application;

  SparkStatusTracker(Application application) {
    this.application = application;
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

  public SparkExecutorInfo[] getExecutorInfos() {
    try {
      return application.status().executors(InetAddress.getLocalHost().getHostName());
    } catch (UnknownHostException e) {
      throw Unchecked.rethrow(e);
    }
  }
}
