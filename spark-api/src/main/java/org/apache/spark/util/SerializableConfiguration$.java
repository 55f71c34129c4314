package org.apache.spark.util;

import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;

/** The companion of {@link SerializableConfiguration}. */
public final class SerializableConfiguration$ {
  public static final SerializableConfiguration$ MODULE$ = new SerializableConfiguration$();

  private SerializableConfiguration$() {}

  public Broadcast<SerializableConfiguration> broadcast(SparkContext context) {
    return SerializableConfiguration.broadcast(context);
  }

  public Broadcast<SerializableConfiguration> broadcast(SparkContext context, Configuration value) {
    return SerializableConfiguration.broadcast(context, value);
  }
}
