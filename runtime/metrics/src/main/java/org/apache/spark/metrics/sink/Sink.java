package org.apache.spark.metrics.sink;

/** Takes a process's metrics. Its constructor is given its options and the registry. */
public interface Sink {
  void start();

  void stop();

  void report();
}
