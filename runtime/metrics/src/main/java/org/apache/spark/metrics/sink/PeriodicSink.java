package org.apache.spark.metrics.sink;

import com.codahale.metrics.ScheduledReporter;
import dev.heddle.metrics.SinkOptions;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.TimeUnit;

/** A sink that runs one of Dropwizard's reporters at the period in its options. */
abstract class PeriodicSink implements Sink {
  private final Duration period;
  private final ScheduledReporter reporter;

  PeriodicSink(Properties options, ScheduledReporter reporter) {
    this.period = new SinkOptions(options).period();
    this.reporter = reporter;
  }

  @Override
  public void start() {
    reporter.start(period.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void stop() {
    reporter.stop();
  }

  @Override
  public void report() {
    reporter.report();
  }
}
