package org.apache.spark;

import dev.heddle.types.bridge.CaseClass;
import scala.Option;

/**
 * The task's executor was lost. Listeners hear of it before YARN has said why, so the application
 * is presumed the cause.
 */
public record ExecutorLostFailure(String execId, boolean exitCausedByApp, Option<String> reason)
    implements TaskFailedReason, CaseClass {
  @Override
  public boolean countTowardsTaskFailures() {
    return exitCausedByApp;
  }

  @Override
  public String toErrorString() {
    return "ExecutorLostFailure (executor "
        + execId
        + " exited)"
        + (reason.isDefined() ? " Reason: " + reason.get() : "");
  }

  @Override
  public String toString() {
    return asText();
  }
}
