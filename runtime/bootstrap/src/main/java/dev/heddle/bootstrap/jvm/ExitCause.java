package dev.heddle.bootstrap.jvm;

import java.util.Map;

/** Why this JVM is exiting. The JDK tells a shutdown hook nothing, but the threads show it. */
public enum ExitCause {
  /** Ctrl-C. */
  INTERRUPT,
  /** SIGTERM or SIGHUP. */
  OTHER_SIGNAL,
  /** No signal: {@code System.exit} was called, or the last thread ended. */
  PROGRAM;

  /** Looks for a signal handler that is running the shutdown hooks. */
  public static ExitCause current() {
    for (Map.Entry<Thread, StackTraceElement[]> thread : Thread.getAllStackTraces().entrySet()) {
      for (StackTraceElement frame : thread.getValue()) {
        if (frame.getClassName().startsWith("java.lang.Terminator")) {
          return thread.getKey().getName().startsWith("SIGINT") ? INTERRUPT : OTHER_SIGNAL;
        }
      }
    }
    return PROGRAM;
  }
}
