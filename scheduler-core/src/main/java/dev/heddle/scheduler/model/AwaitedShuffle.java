package dev.heddle.scheduler.model;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Stands for the result stage of a job that only runs a map stage. It has no tasks, and no listener
 * sees it.
 *
 * @param delivery runs just before the job succeeds, and must not block
 */
public record AwaitedShuffle(
    int shuffleId, int reducers, String name, Consumer<ShuffleStatistics> delivery)
    implements SchedulableStage {
  @Override
  public int taskCount() {
    return 0;
  }

  @Override
  public List<Integer> inputShuffles() {
    return List.of(shuffleId);
  }

  @Override
  public boolean barrier() {
    return false;
  }

  @Override
  public List<String> preferredHosts(int index) {
    return List.of();
  }

  @Override
  public List<CachedPartitionId> cachedAncestors(int index) {
    return List.of();
  }

  @Override
  public Set<Integer> cachesDerivedFrom(int shuffleId) {
    return Set.of();
  }

  @Override
  public Set<Integer> shufflesRead(Set<Integer> uncachedDatasets) {
    return Set.of(shuffleId);
  }
}
