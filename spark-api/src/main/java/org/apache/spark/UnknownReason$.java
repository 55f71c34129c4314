package org.apache.spark;

/** Never reported. It exists so that a program's pattern match that names it can link. */
public enum UnknownReason$ implements TaskFailedReason {
  MODULE$;

  @Override
  public String toErrorString() {
    return "UnknownReason";
  }

  @Override
  public String toString() {
    return "UnknownReason";
  }
}
