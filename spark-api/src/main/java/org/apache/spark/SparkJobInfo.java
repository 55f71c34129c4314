package org.apache.spark;

import java.io.Serializable;

/** A job, as it was when the status tracker was asked. */
public interface SparkJobInfo extends Serializable {
  int jobId();

  int[] stageIds();

  JobExecutionStatus status();
}
