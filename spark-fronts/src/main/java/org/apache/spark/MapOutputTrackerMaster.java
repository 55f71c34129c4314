package org.apache.spark;

import dev.heddle.scheduler.model.ShuffleStatistics;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import scala.collection.concurrent.TrieMap;
import scala.collection.immutable.Seq;

/** Keeps the statistics that {@code submitMapStage} gave, while their shuffles are in use. */
public class MapOutputTrackerMaster extends MapOutputTracker {
  private final Map<ShuffleDependency<?, ?, ?>, ShuffleStatistics> measured = new WeakHashMap<>();

  synchronized void record(ShuffleDependency<?, ?, ?> shuffle, ShuffleStatistics statistics) {
    measured.put(shuffle, statistics);
  }

  public synchronized MapOutputStatistics getStatistics(ShuffleDependency<?, ?, ?> shuffle) {
    ShuffleStatistics statistics = measured.get(shuffle);
    if (statistics == null) {
      throw new IllegalStateException(
          "Shuffle " + shuffle.shuffleId() + " has no statistics. Call submitMapStage first.");
    }
    return new MapOutputStatistics(shuffle.shuffleId(), statistics.bytesByReducer().clone());
  }

  /** By shuffle id. */
  public synchronized scala.collection.concurrent.Map<Object, ShuffleStatus> shuffleStatuses() {
    TrieMap<Object, ShuffleStatus> statuses = new TrieMap<>();
    measured.forEach(
        (shuffle, statistics) ->
            statuses.put(shuffle.shuffleId(), new ShuffleStatus(statistics.maps())));
    return statuses;
  }

  /** The hosts on which a range of maps ran. Its end is left out. */
  public synchronized Seq<String> getMapLocation(
      ShuffleDependency<?, ?, ?> shuffle, int firstMap, int endMap) {
    ShuffleStatistics statistics = measured.get(shuffle);
    List<String> hosts = statistics == null ? List.of() : statistics.hosts();
    return ScalaCollections.list(hosts.stream().limit(endMap).skip(firstMap).distinct().toList());
  }

  /** Names no host, so that the scheduler weighs the executors that hold the reducer's input. */
  public Seq<String> getPreferredLocationsForShuffle(
      ShuffleDependency<?, ?, ?> shuffle, int reducer) {
    return ScalaCollections.list(List.of());
  }
}
