package dev.heddle.metrics;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import java.util.function.LongSupplier;
import org.apache.spark.metrics.source.Source;

/** A source of the engine's own. */
public record NamedFigures(String sourceName, MetricRegistry metricRegistry) implements Source {
  public NamedFigures(String sourceName) {
    this(sourceName, new MetricRegistry());
  }

  /** A sink reads the value, on its own thread. */
  public NamedFigures gauge(String name, LongSupplier value) {
    metricRegistry.register(name, (Gauge<Long>) value::getAsLong);
    return this;
  }

  public Counter counter(String name) {
    return metricRegistry.counter(name);
  }
}
