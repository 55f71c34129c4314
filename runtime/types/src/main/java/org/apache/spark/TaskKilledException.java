package org.apache.spark;

/** Unwinds a task that the driver no longer wants. */
public class TaskKilledException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private final String reason;

  public TaskKilledException() {
    this("unknown reason");
  }

  public TaskKilledException(String reason) {
    super(reason);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
