package dev.heddle.protocol.message;

/** Converts between the numbers of processes and the names under which users know them. */
public final class ExecutorIds {
  /** The driver's id, which its own executor also has in local mode. */
  public static final int DRIVER = 0;

  private static final String DRIVER_NAME = "driver";

  private ExecutorIds() {}

  public static String name(int id) {
    return id == DRIVER ? DRIVER_NAME : Integer.toString(id);
  }

  public static int parse(String name) {
    return name.equals(DRIVER_NAME) ? DRIVER : Integer.parseInt(name);
  }
}
