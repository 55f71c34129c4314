package org.apache.spark.metrics.sink;

import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.jmx.JmxReporter;
import java.util.Properties;

/** Shows the metrics as beans in the domain {@code metrics}. */
public class JmxSink implements Sink {
  private final JmxReporter reporter;

  public JmxSink(Properties options, MetricRegistry registry) {
    reporter = JmxReporter.forRegistry(registry).build();
  }

  @Override
  public void start() {
    reporter.start();
  }

  @Override
  public void stop() {
    reporter.stop();
  }

  /** Nothing to push: JMX reads a bean on demand. */
  @Override
  public void report() {}
}
