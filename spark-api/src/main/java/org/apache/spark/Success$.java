package org.apache.spark;

/** Why a task ended that succeeded, named as Scala names an object. */
public enum Success$ implements TaskEndReason {
  MODULE$;

  @Override
  public String toString() {
    return "Success";
  }
}
