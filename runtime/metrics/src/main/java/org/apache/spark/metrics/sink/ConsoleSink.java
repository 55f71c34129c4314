package org.apache.spark.metrics.sink;

import com.codahale.metrics.ConsoleReporter;
import com.codahale.metrics.MetricRegistry;
import java.util.Properties;

/** Prints the metrics on standard output. */
public class ConsoleSink extends PeriodicSink {
  public ConsoleSink(Properties options, MetricRegistry registry) {
    super(options, ConsoleReporter.forRegistry(registry).build());
  }
}
