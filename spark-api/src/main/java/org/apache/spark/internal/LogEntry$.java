package org.apache.spark.internal;

import scala.Function0;

/** The companion of {@link LogEntry}. */
public final class LogEntry$ {
  public static final LogEntry$ MODULE$ = new LogEntry$();

  private LogEntry$() {}

  public LogEntry from(Function0<MessageWithContext> message) {
    return new LogEntry(message);
  }
}
