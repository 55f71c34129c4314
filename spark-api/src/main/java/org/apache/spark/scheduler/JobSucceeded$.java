package org.apache.spark.scheduler;

/** The result of a job that succeeded. It has the JVM name of a Scala object. */
public enum JobSucceeded$ implements JobResult {
  MODULE$;

  @Override
  public String toString() {
    return "JobSucceeded";
  }
}
