package org.apache.spark;

import dev.heddle.types.bridge.CaseClass;

/** The task's shuffle input was missing, corrupt or out of reach. */
public record FetchFailed(int reduceId, String message) implements TaskFailedReason, CaseClass {
  @Override
  public boolean countTowardsTaskFailures() {
    return false;
  }

  @Override
  public String toErrorString() {
    return "FetchFailed(reduceId=" + reduceId + ", message=\n" + message + "\n)";
  }

  @Override
  public String toString() {
    return asText();
  }
}
