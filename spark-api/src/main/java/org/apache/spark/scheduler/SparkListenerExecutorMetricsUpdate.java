package org.apache.spark.scheduler;

import scala.Tuple4;
import scala.collection.immutable.Seq;

/** Never sent. It exists so that a listener whose methods name it can be loaded. */
public record SparkListenerExecutorMetricsUpdate(
    String execId, Seq<Tuple4<Object, Object, Object, Seq<AccumulableInfo>>> accumUpdates)
    implements SparkListenerEvent {}
