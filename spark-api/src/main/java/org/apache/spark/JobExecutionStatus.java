package org.apache.spark;

import java.util.Locale;

/** How far a job has come. */
public enum JobExecutionStatus {
  RUNNING,
  SUCCEEDED,
  FAILED,
  UNKNOWN;

  public static JobExecutionStatus fromString(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }
}
