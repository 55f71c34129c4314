package org.apache.spark;

/** Never given. It is here so that a match which names it links. */
public enum TaskResultLost$ implements TaskFailedReason {
  MODULE$;

  @Override
  public String toErrorString() {
    return "TaskResultLost (result lost from block manager)";
  }

  @Override
  public String toString() {
    return "TaskResultLost";
  }
}
