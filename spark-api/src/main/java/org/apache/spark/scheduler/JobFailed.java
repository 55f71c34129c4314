package org.apache.spark.scheduler;

/** The result of a job that failed or was cancelled. */
public record JobFailed(Exception exception) implements JobResult {
  @Override
  public String toString() {
    return "JobFailed(" + exception + ")";
  }
}
