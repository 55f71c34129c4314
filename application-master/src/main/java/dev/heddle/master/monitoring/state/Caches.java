package dev.heddle.master.monitoring.state;

import dev.heddle.master.events.Event;
import dev.heddle.protocol.wire.CachedBlock;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What tasks have put into the executors' caches. Executors do not report what they evict. */
public final class Caches {
  /** What one executor holds of a dataset. */
  public static final class Share {
    public final BitSet partitions = new BitSet();
    public long bytes;
  }

  /** A cached dataset, with its shares by executor. */
  public record Cached(Event.Dataset dataset, Map<String, Share> shares) {}

  private final Map<Integer, Cached> datasets = new LinkedHashMap<>();

  public Collection<Cached> all() {
    return datasets.values();
  }

  void stageSubmitted(Event.Stage stage) {
    for (Event.Dataset dataset : stage.datasets()) {
      if (dataset.level() != null && !datasets.containsKey(dataset.id())) {
        datasets.put(dataset.id(), new Cached(dataset, new HashMap<>()));
        Excerpts.keepLast(datasets, Excerpts.HISTORY);
      }
    }
  }

  void stored(String executorId, CachedBlock block) {
    Cached cached = datasets.get(block.getDatasetId());
    if (cached != null) {
      Share share = cached.shares().computeIfAbsent(executorId, id -> new Share());
      if (!share.partitions.get(block.getPartition())) {
        share.partitions.set(block.getPartition());
        share.bytes += block.getBytes();
      }
    }
  }

  void released(int datasetId) {
    datasets.remove(datasetId);
  }

  void executorRemoved(String executorId) {
    for (Cached cached : datasets.values()) {
      cached.shares().remove(executorId);
    }
  }
}
