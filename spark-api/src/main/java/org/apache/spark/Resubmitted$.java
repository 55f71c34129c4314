package org.apache.spark;

/** Never given. It is here so that a match which names it links. */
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
