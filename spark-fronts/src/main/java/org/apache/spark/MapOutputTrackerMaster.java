package org.apache.spark;

import dev.heddle.scheduler.model.ShuffleStatistics;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import scala.Option;
import scala.collection.concurrent.TrieMap;
import scala.collection.immutable.Seq;

/** Keeps the statistics that {@code submitMapStage} gave, while their shuffles are in use. */
public class MapOutputTrackerMaster extends MapOutputTracker {
  private final TrieMap<Object, ShuffleStatus> statuses = new TrieMap<>();

  void record(ShuffleDependency<?, ?, ?> shuffle, ShuffleStatistics statistics) {
    int id = shuffle.shuffleId();
    if (statuses.put(id, new ShuffleStatus(statistics)).isEmpty()) {
      ContextCleaner.CLEANER.register(shuffle, () -> statuses.remove(id));
    }
  }

  public MapOutputStatistics getStatistics(ShuffleDependency<?, ?, ?> shuffle) {
    int id = shuffle.shuffleId();
    Option<ShuffleStatus> status = statuses.get(id);
    if (status.isEmpty()) {
      throw new IllegalStateException(
          "Shuffle " + id + " has no statistics. Call submitMapStage first.");
    }
    return new MapOutputStatistics(id, status.get().statistics.bytesByReducer().clone());
  }

  /** By shuffle id. */
  public scala.collection.concurrent.Map<Object, ShuffleStatus> shuffleStatuses() {
    return statuses;
  }

  /** The hosts on which a range of maps ran. {@code endMap} is exclusive. */
  public Seq<String> getMapLocation(ShuffleDependency<?, ?, ?> shuffle, int firstMap, int endMap) {
    Option<ShuffleStatus> status = statuses.get(shuffle.shuffleId());
    List<String> hosts = status.isEmpty() ? List.of() : status.get().statistics.hosts();
    return ScalaCollections.list(hosts.stream().limit(endMap).skip(firstMap).distinct().toList());
  }

  /** Names no host, so that the scheduler weighs the executors that hold the reducer's input. */
  public Seq<String> getPreferredLocationsForShuffle(
      ShuffleDependency<?, ?, ?> shuffle, int reducer) {
    return ScalaCollections.list(List.of());
  }
}
