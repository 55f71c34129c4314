package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;
import scala.Tuple2;

/** The application's settings and class path, as it starts. */
public record SparkListenerEnvironmentUpdate(
    scala.collection.Map<String, scala.collection.Seq<Tuple2<String, String>>> environmentDetails)
    implements SparkListenerEvent, CaseClass {
  @Override
  public String toString() {
    return asText();
  }
}
