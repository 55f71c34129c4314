package org.apache.spark.scheduler;

import scala.Tuple2;

/** Never sent. It is here so that a listener which would take it loads. */
public record SparkListenerEnvironmentUpdate(
    scala.collection.Map<String, scala.collection.Seq<Tuple2<String, String>>> environmentDetails)
    implements SparkListenerEvent {}
