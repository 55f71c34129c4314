package dev.heddle.monitoring.state;

/** What became of a program whose context has stopped. */
public enum Fate {
  /** The program's main method has yet to end. */
  STOPPED,

  /** The main method returned. */
  FINISHED,

  /** The main method threw. */
  FAILED,

  /** A signal ended the JVM. */
  KILLED,

  /** The program called {@code System.exit}, whose status a shutdown hook cannot learn. */
  EXITED
}
