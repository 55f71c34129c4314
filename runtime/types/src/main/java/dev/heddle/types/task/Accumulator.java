package dev.heddle.types.task;

import org.jspecify.annotations.Nullable;
import scala.Option;

/** The engine's view of an {@code AccumulatorV2}, whose class lies in a module above the engine. */
public interface Accumulator {
  /** How an accumulator describes itself to listeners. SQL's metrics are internal. */
  record Listing(boolean internal, boolean countFailedValues, @Nullable String metadata) {}

  /** Whether a task's copy is reported to listeners and the event log. */
  static boolean isListed(Accumulator copy) {
    return copy.name().isDefined() && !copy.isZero();
  }

  Listing listedAs();

  void registerAs(long id, @Nullable String name, boolean countFailedValues);

  long id();

  Option<String> name();

  /** Whether the updates of a failed or killed task are merged too. */
  boolean countFailedValues();

  boolean isZero();

  @Nullable Object value();

  /** Adds what a task's copy holds. */
  void mergeCopy(Accumulator copy);
}
