package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.task.Placement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which executors have cached which partitions. A hint: an executor may have evicted one. */
public final class CacheLocations {
  private final Map<Integer, Map<Integer, Placement>> datasets = new HashMap<>();

  /** Where the partition is cached, or null if no executor is known to have it. */
  @Nullable Placement find(CachedPartitionId cached) {
    return datasets.getOrDefault(cached.datasetId(), Map.of()).get(cached.partition());
  }

  List<Integer> holders(CachedPartitionId cached) {
    Placement placement = find(cached);
    return placement == null ? List.of() : placement.executors();
  }

  /** Every executor that caches anything. */
  public Set<Integer> holders() {
    Set<Integer> holders = new HashSet<>();
    for (Map<Integer, Placement> partitions : datasets.values()) {
      partitions.values().forEach(placement -> holders.addAll(placement.executors()));
    }
    return holders;
  }

  public void add(CachedPartitionId cached, int executorId, long bytes) {
    List<Integer> executors = new ArrayList<>(List.of(executorId));
    Placement known = find(cached);
    if (known != null) {
      executors.addAll(without(known, executorId).executors());
    }
    datasets
        .computeIfAbsent(cached.datasetId(), id -> new HashMap<>())
        .put(cached.partition(), new Placement(executors, List.of(), bytes));
  }

  void forgetDataset(int datasetId) {
    datasets.remove(datasetId);
  }

  void forgetExecutor(int executorId) {
    for (Map<Integer, Placement> partitions : datasets.values()) {
      partitions.replaceAll((partition, placement) -> without(placement, executorId));
      partitions.values().removeIf(placement -> placement.executors().isEmpty());
    }
  }

  private static Placement without(Placement placement, int executorId) {
    List<Integer> others = placement.executors().stream().filter(id -> id != executorId).toList();
    return new Placement(others, List.of(), placement.bytes());
  }
}
