package org.apache.spark.internal;

/** Names a value in a message. */
public interface LogKey {
  String name();
}
