package org.apache.spark.metrics.sink;

import com.codahale.metrics.MetricRegistry;
import dev.heddle.metrics.SinkOptions;
import java.util.Properties;

/** Sends the metrics to StatsD. */
public class StatsdSink extends PeriodicSink {
  public StatsdSink(Properties options, MetricRegistry registry) {
    super(options, new StatsdReporter(registry, new SinkOptions(options)));
  }
}
