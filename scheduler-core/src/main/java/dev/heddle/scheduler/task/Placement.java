package dev.heddle.scheduler.task;

import java.util.List;

/**
 * Where a task's input is.
 *
 * @param bytes how much it would fetch if it ran elsewhere
 */
public record Placement(List<Integer> executors, List<String> hosts, long bytes) {
  public static final Placement ANYWHERE = new Placement(List.of(), List.of(), 0);
}
