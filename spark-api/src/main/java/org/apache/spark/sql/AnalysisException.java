package org.apache.spark.sql;

import org.apache.spark.SparkThrowable;

/** Thrown when a session refuses a setting. */
public class AnalysisException extends Exception implements SparkThrowable {
  private static final long serialVersionUID = 1L;

  AnalysisException(String message) {
    super(message);
  }
}
