package dev.heddle.dataflow.context;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.storage.CachedPartition;
import dev.heddle.dataflow.storage.Peers;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.Storage;
import java.util.Map;
import java.util.Queue;

/**
 * What the tasks of one executor share.
 *
 * @param evicted the cached partitions whose eviction has yet to be reported
 */
public record ExecutorServices(
    String executorId,
    int taskCpus,
    Codec closures,
    Storage storage,
    Peers peers,
    Map<Integer, SegmentStore> shuffles,
    Map<PartitionId, CachedPartition> cache,
    Queue<PartitionId> evicted,
    BroadcastValues broadcasts) {
  /** The one store of a shuffle's output, which may be empty. */
  public SegmentStore shuffleStore(int shuffleId, int reducers) {
    return shuffles.computeIfAbsent(shuffleId, absent -> storage.newStore(reducers));
  }

  /** The place of a partition in the cache, which may be empty. */
  public CachedPartition cacheEntry(PartitionId id, boolean spills) {
    return cache.computeIfAbsent(
        id, absent -> new CachedPartition(storage, spills, () -> evicted.add(absent)));
  }
}
