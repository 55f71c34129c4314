package org.apache.spark.metrics.sink;

import com.codahale.metrics.CsvReporter;
import com.codahale.metrics.MetricRegistry;
import dev.heddle.metrics.SinkOptions;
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
            .build(
                new SinkOptions(options)
                    .parse(
                        "directory",
                        "/tmp/",
                        "a directory that may be written to",
                        CsvSink::writable)));
  }

  private static File writable(String path) {
    File directory = new File(path);
    if (!directory.isDirectory() || !directory.canWrite()) {
      throw new IllegalArgumentException();
    }
    return directory;
  }
}
