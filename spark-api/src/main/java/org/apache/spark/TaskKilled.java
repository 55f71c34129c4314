package org.apache.spark;

import dev.heddle.types.bridge.CaseClass;
import org.apache.spark.scheduler.AccumulableInfo;
import scala.collection.immutable.Seq;

/** The driver or the program killed the task. */
public record TaskKilled(String reason, Seq<AccumulableInfo> accumUpdates)
    implements TaskFailedReason, CaseClass {
  @Override
  public boolean countTowardsTaskFailures() {
    return false;
  }

  @Override
  public String toErrorString() {
    return "TaskKilled (" + reason + ")";
  }

  @Override
  public String toString() {
    return asText();
  }
}
