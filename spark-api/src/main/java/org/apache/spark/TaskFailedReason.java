package org.apache.spark;

/** Why a task did not succeed. */
public interface TaskFailedReason extends TaskEndReason {
  String toErrorString();

  default boolean countTowardsTaskFailures() {
    return true;
  }
}
