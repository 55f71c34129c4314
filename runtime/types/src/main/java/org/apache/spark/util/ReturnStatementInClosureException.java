package org.apache.spark.util;

import org.apache.spark.SparkException;

/** A Scala function has a {@code return} to the method around it, which no task can reach. */
public class ReturnStatementInClosureException extends SparkException {
  private static final long serialVersionUID = 1L;

  public ReturnStatementInClosureException() {
    super("Return statements aren't allowed in Spark closures");
  }
}
