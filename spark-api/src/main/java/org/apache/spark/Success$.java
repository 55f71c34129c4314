package org.apache.spark;

/** The end reason of a task that succeeded. It has the JVM name of a Scala object. */
public enum Success$ implements TaskEndReason {
  MODULE$;

  @Override
  public String toString() {
    return "Success";
  }
}
