package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;

/** An RDD was unpersisted, or is no longer in use. */
public record SparkListenerUnpersistRDD(int rddId) implements SparkListenerEvent, CaseClass {

  @Override
  public String toString() {
    return asText();
  }
}
