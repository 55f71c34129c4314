package org.apache.spark.metrics.sink;

import com.codahale.metrics.CsvReporter;
import com.codahale.metrics.MetricRegistry;
import java.io.File;
import java.util.Locale;
import java.util.Properties;

/** Appends each metric to a file of its own. */
public class CsvSink extends PeriodicSink {
  public CsvSink(Properties options, MetricRegistry registry) {
    super(
        options,
        CsvReporter.forRegistry(registry)
            .formatFor(Locale.US)
            .build(new File(options.getProperty("directory", "/tmp/"))));
  }
}
