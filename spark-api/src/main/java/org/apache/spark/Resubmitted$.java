package org.apache.spark;

/** Never reported. It exists so that a program's pattern match that names it can link. */
public enum Resubmitted$ implements TaskFailedReason {
  MODULE$;

  @Override
  public String toErrorString() {
    return "Resubmitted (resubmitted due to lost executor)";
  }

  @Override
  public String toString() {
    return "Resubmitted";
  }
}
