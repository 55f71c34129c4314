package org.apache.spark.metrics.sink;

import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.Slf4jReporter;
import java.util.Properties;

/** Logs the metrics at INFO, to the logger {@code metrics}. */
public class Slf4jSink extends PeriodicSink {
  public Slf4jSink(Properties options, MetricRegistry registry) {
    super(options, Slf4jReporter.forRegistry(registry).build());
  }
}
