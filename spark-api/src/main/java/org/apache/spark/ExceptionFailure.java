package org.apache.spark;

import dev.heddle.types.bridge.CaseClass;
import org.apache.spark.scheduler.AccumulableInfo;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;

/** The task threw. The exception is absent if it could not be serialized. */
@SuppressWarnings("ArrayRecordComponent")
public record ExceptionFailure(
    String className,
    @Nullable String description,
    StackTraceElement[] stackTrace,
    String fullStackTrace,
    Option<Throwable> exception,
    Seq<AccumulableInfo> accumUpdates)
    implements TaskFailedReason, CaseClass {
  @Override
  public String toErrorString() {
    return fullStackTrace;
  }

  @Override
  public String toString() {
    return asText();
  }
}
