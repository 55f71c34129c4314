package org.apache.spark;

/** Never given. It is here so that a match which names it links. */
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
