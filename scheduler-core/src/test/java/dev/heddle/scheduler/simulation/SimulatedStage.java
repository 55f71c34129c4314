package dev.heddle.scheduler.simulation;

import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.model.Pin;
import dev.heddle.scheduler.model.SchedulableStage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A stage of a random program.
 *
 * @param id of the shuffle it writes, or from 100 up for an action
 * @param erratic whether each attempt gives different output
 * @param datasetId what it persists, or -1
 * @param datasetInputs the shuffles that a cache hit saves it from reading
 * @param pins each on one input shuffle
 */
record SimulatedStage(
    int id,
    int taskCount,
    List<Integer> inputShuffles,
    boolean barrier,
    boolean erratic,
    boolean commits,
    boolean readsFiles,
    long typicalDuration,
    int datasetId,
    List<Integer> datasetInputs,
    List<Pin.Use> pins)
    implements SchedulableStage {

  boolean writesShuffle() {
    return id < 100;
  }

  @Override
  public String name() {
    return "stage " + id;
  }

  @Override
  public List<String> preferredHosts(int index) {
    return readsFiles ? List.of("host" + index % Scenario.HOSTS) : List.of();
  }

  @Override
  public List<CachedPartitionId> cachedAncestors(int index) {
    return datasetId < 0 ? List.of() : List.of(new CachedPartitionId(datasetId, index));
  }

  @Override
  public Set<Integer> shufflesRead(Set<Integer> uncached) {
    Set<Integer> read = new HashSet<>(inputShuffles);
    if (datasetId >= 0 && !uncached.contains(datasetId)) {
      datasetInputs.forEach(read::remove);
    }
    return read;
  }

  @Override
  public Set<Integer> cachesDerivedFrom(int shuffleId) {
    return datasetId >= 0 && datasetInputs.contains(shuffleId) ? Set.of(datasetId) : Set.of();
  }
}
