package dev.heddle.monitoring.state;

import dev.heddle.driver.events.Event;
import dev.heddle.protocol.wire.CachedBlock;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the executors' caches hold. */
public final class Caches {
  /** A cached dataset. */
  public static final class Cached {
    public final Event.Dataset dataset;

    /** For each executor that holds any of it, the bytes by partition. */
    public final Map<String, Map<Integer, Long>> shares = new HashMap<>();

    /** How often one of its partitions was dropped for lack of memory. */
    public long evictions;

    private Cached(Event.Dataset dataset) {
      this.dataset = dataset;
    }
  }

  private final Map<Integer, Cached> datasets = new LinkedHashMap<>();

  public Collection<Cached> all() {
    return datasets.values();
  }

  void stageSubmitted(Event.Stage stage) {
    for (Event.Dataset dataset : stage.datasets()) {
      if (dataset.level() != null && !datasets.containsKey(dataset.id())) {
        datasets.put(dataset.id(), new Cached(dataset));
        Excerpts.keepLast(datasets, Excerpts.HISTORY);
      }
    }
  }

  void stored(String executorId, CachedBlock block) {
    Cached cached = datasets.get(block.getDatasetId());
    if (cached != null) {
      cached
          .shares
          .computeIfAbsent(executorId, id -> new HashMap<>())
          .put(block.getPartition(), block.getBytes());
    }
  }

  void evicted(String executorId, CachedBlock block) {
    Cached cached = datasets.get(block.getDatasetId());
    if (block.getBytes() > 0) {
      stored(executorId, block);
    } else if (cached != null) {
      cached.evictions++;
      Map<Integer, Long> share = cached.shares.get(executorId);
      if (share != null && share.remove(block.getPartition()) != null && share.isEmpty()) {
        cached.shares.remove(executorId);
      }
    }
  }

  void released(int datasetId) {
    datasets.remove(datasetId);
  }

  void executorRemoved(String executorId) {
    for (Cached cached : datasets.values()) {
      cached.shares.remove(executorId);
    }
  }
}
