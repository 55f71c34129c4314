package dev.heddle.api.logging;

import org.apache.spark.internal.Logging;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Spark's logging trait for a Java class, which looks its logger up each time. */
public interface Logged extends Logging {
  @Override
  default Logger org$apache$spark$internal$Logging$$log_() {
    return LoggerFactory.getLogger(logName());
  }

  @Override
  default void org$apache$spark$internal$Logging$$log__$eq(Logger log) {}
}
