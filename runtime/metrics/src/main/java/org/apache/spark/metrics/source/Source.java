package org.apache.spark.metrics.source;

import com.codahale.metrics.MetricRegistry;

/** Metrics that are reported under one name. */
public interface Source {
  String sourceName();

  MetricRegistry metricRegistry();
}
