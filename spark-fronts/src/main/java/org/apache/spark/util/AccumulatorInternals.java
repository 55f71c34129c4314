package org.apache.spark.util;

import dev.heddle.driver.events.AttemptAware;
import dev.heddle.fronts.release.Spark4;
import dev.heddle.types.bridge.ScalaRelease;
import dev.heddle.types.task.Accumulator;
import org.jspecify.annotations.Nullable;

/** What Spark's libraries ask of an accumulator. */
public abstract class AccumulatorInternals implements AttemptAware {
  /** Null until it is registered, as on Spark. */
  public @Nullable AccumulatorMetadata metadata() {
    AccumulatorV2<?, ?> self = (AccumulatorV2<?, ?>) this;
    return self.isRegistered()
        ? new AccumulatorMetadata(self.id(), self.name(), self.countFailedValues())
        : null;
  }

  @Override
  public final void merged(Accumulator copy, Origin origin) {
    if (!ScalaRelease.IS_2_12) {
      Spark4.noteAttempt(this, (AccumulatorV2<?, ?>) copy, origin);
    }
  }
}
