package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;

/** The context has stopped. */
public record SparkListenerApplicationEnd(long time) implements SparkListenerEvent, CaseClass {
  @Override
  public String toString() {
    return asText();
  }
}
