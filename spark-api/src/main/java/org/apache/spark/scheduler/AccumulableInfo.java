package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;
import scala.Option;

/** A named accumulator: what one task added to it, and its value when the listener is told. */
public record AccumulableInfo(
    long id,
    Option<String> name,
    Option<Object> update,
    Option<Object> value,
    boolean internal,
    boolean countFailedValues,
    Option<String> metadata)
    implements CaseClass {

  @Override
  public String toString() {
    return asText();
  }
}
