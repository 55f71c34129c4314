package org.apache.spark.metrics;

import dev.heddle.metrics.Reporting;
import dev.heddle.metrics.SinkOptions;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.concurrent.TimeUnit;
import org.apache.spark.metrics.source.Source;
import scala.collection.immutable.Seq;

/** Lets a program report its own sources to this process's sinks. */
public class MetricsSystem {
  public static void checkMinimalPollingPeriod(TimeUnit unit, int period) {
    SinkOptions.requirePeriod(unit, period);
  }

  public void registerSource(Source source) {
    Reporting.current().register(source);
  }

  public void removeSource(Source source) {
    Reporting.current().remove(source);
  }

  public Seq<Source> getSourcesByName(String name) {
    return ScalaCollections.list(Reporting.current().sourcesNamed(name));
  }

  public void report() {
    Reporting.current().report();
  }
}
