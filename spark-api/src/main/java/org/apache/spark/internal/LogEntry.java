package org.apache.spark.internal;

import scala.Function0;

/** A message that is made only if it is logged. */
public class LogEntry {
  private final Function0<MessageWithContext> message;

  public LogEntry(Function0<MessageWithContext> message) {
    this.message = message;
  }

  public String message() {
    return message.apply().message();
  }
}
