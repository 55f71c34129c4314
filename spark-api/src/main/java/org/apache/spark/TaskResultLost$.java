package org.apache.spark;

/** Never reported. It exists so that a program's pattern match that names it can link. */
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
