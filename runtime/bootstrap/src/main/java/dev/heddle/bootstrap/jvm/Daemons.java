package dev.heddle.bootstrap.jvm;

/** Makes threads that do not keep the JVM from ending with the program. */
public final class Daemons {
  private Daemons() {}

  /** Makes a daemon thread without starting it. */
  public static Thread of(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }

  public static void start(String name, Runnable work) {
    of(name, work).start();
  }
}
