package org.apache.spark.scheduler;

/** The result of a job that succeeded, named as Scala names an object. */
public enum JobSucceeded$ implements JobResult {
  MODULE$;

  @Override
  public String toString() {
    return "JobSucceeded";
  }
}
