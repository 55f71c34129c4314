package org.apache.spark.util;

import dev.heddle.driver.events.AttemptAware;
import dev.heddle.fronts.release.Spark4;
import dev.heddle.types.bridge.ScalaRelease;
import dev.heddle.types.task.Accumulator;
import dev.heddle.types.task.Tally;
import java.util.Objects;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;

/** What Spark's libraries ask of an accumulator. */
public abstract class AccumulatorInternals implements AttemptAware, Tally {
  /** Null until it is registered, as on Spark. */
  public @Nullable AccumulatorMetadata metadata() {
    AccumulatorV2<?, ?> self = (AccumulatorV2<?, ?>) this;
    return self.isRegistered()
        ? new AccumulatorMetadata(self.id(), self.name(), self.countFailedValues())
        : null;
  }

  /** Only a plain {@code SQLMetric} can be a tally: a subclass may hold more than its value. */
  @Override
  public final long asTally() {
    if (!((Object) this instanceof SQLMetric metric) || metric.getClass() != SQLMetric.class) {
      return NO_TALLY;
    }
    if (metric.isZero()) {
      return UNTOUCHED;
    }
    long value = (Long) Objects.requireNonNull(((Accumulator) metric).value());
    return value < 0 ? NO_TALLY : value;
  }

  @Override
  public final Accumulator copyOfTally(long tally) {
    SQLMetric copy = (SQLMetric) ((AccumulatorV2<?, ?>) this).writeReplace();
    if (tally != UNTOUCHED) {
      copy.set(tally);
    }
    return copy;
  }

  @Override
  public final void merged(Accumulator copy, Origin origin) {
    if (!ScalaRelease.IS_2_12) {
      Spark4.noteAttempt(this, (AccumulatorV2<?, ?>) copy, origin);
    }
  }
}
