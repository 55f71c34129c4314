package org.apache.spark.metrics;

import java.util.concurrent.TimeUnit;

/** The companion object, which sinks written in Scala call. */
public final class MetricsSystem$ {
  public static final MetricsSystem$ MODULE$ = new MetricsSystem$();

  private MetricsSystem$() {}

  public void checkMinimalPollingPeriod(TimeUnit unit, int period) {
    MetricsSystem.checkMinimalPollingPeriod(unit, period);
  }
}
