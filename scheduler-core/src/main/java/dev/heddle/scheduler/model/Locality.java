package dev.heddle.scheduler.model;

/** How near a task runs to its input, nearest first. */
public enum Locality {
  PROCESS_LOCAL,
  NODE_LOCAL,
  RACK_LOCAL,
  ANY
}
