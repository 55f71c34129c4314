package org.apache.spark;

/** Why a task ended that did not succeed. */
public interface TaskFailedReason extends TaskEndReason {
  String toErrorString();

  default boolean countTowardsTaskFailures() {
    return true;
  }
}
