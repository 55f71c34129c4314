package org.apache.spark.metrics.source;

import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.jvm.BufferPoolMetricSet;
import com.codahale.metrics.jvm.GarbageCollectorMetricSet;
import com.codahale.metrics.jvm.MemoryUsageGaugeSet;
import java.lang.management.ManagementFactory;

/** The JVM's collectors, memory pools and buffers. */
public class JvmSource implements Source {
  private final MetricRegistry registry = new MetricRegistry();

  public JvmSource() {
    registry.registerAll(new GarbageCollectorMetricSet());
    registry.registerAll(new MemoryUsageGaugeSet());
    registry.registerAll(new BufferPoolMetricSet(ManagementFactory.getPlatformMBeanServer()));
  }

  @Override
  public String sourceName() {
    return "jvm";
  }

  @Override
  public MetricRegistry metricRegistry() {
    return registry;
  }
}
