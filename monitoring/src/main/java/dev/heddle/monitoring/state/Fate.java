package dev.heddle.monitoring.state;

/** What became of a program whose context has stopped. */
public enum Fate {
  /** Its main has yet to end. */
  STOPPED,

  /** Its main returned. */
  FINISHED,

  /** Its main threw. */
  FAILED,

  /** A signal ended the JVM. */
  KILLED,

  /** It ended the JVM by itself, with a status that the JVM tells no one. */
  EXITED
}
