package dev.heddle.scheduler.model;

import java.util.List;
import java.util.Set;

/** What the schedulers need to know of a stage. Every method is quick and runs no user code. */
public interface SchedulableStage {
  /** The operation and the line of the program, such as {@code collect at Main.java:20}. */
  String name();

  /** Tasks are numbered from 0. Those of a map stage are its partitions. */
  int taskCount();

  /** The distinct shuffles that the stage reads, including those behind cached data. */
  List<Integer> inputShuffles();

  /** Whether its tasks must all run at once. */
  boolean barrier();

  /** The hosts that store a task's input. */
  List<String> preferredHosts(int index);

  /** The persisted partitions in a task's lineage, nearest first, whether cached yet or not. */
  List<CachedPartitionId> cachedAncestors(int index);

  /** The persisted datasets of this stage whose records come from the given input shuffle. */
  Set<Integer> cachesDerivedFrom(int shuffleId);

  /** The input shuffles that tasks read when all persisted datasets but these are cached. */
  Set<Integer> shufflesRead(Set<Integer> uncachedDatasets);

  /** The persisted datasets downstream of a barrier. A task that reads one skips the barrier. */
  default Set<Integer> cachesAfterBarrier() {
    return Set.of();
  }

  /** The pinned datasets that the stage computes. */
  default List<Pin.Use> pins() {
    return List.of();
  }
}
