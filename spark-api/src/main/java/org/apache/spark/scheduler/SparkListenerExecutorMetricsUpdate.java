package org.apache.spark.scheduler;

import scala.Tuple4;
import scala.collection.immutable.Seq;

/** Never sent. It is here so that a listener which would take it loads. */
public record SparkListenerExecutorMetricsUpdate(
    String execId, Seq<Tuple4<Object, Object, Object, Seq<AccumulableInfo>>> accumUpdates)
    implements SparkListenerEvent {}
