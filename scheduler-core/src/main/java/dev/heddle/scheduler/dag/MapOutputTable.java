package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.StageAttempt.ShuffleInput;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The accepted output of each map partition of one shuffle. Its size ignores the reducers. */
final class MapOutputTable {
  /** An executor with this share of the bytes is worth running a reducer on. */
  private static final double LARGE_SHARE = 0.2;

  /** The bits of a checksum that do not depend on the order of the records. */
  private static final long CONTENT = -1L >>> 20;

  /** Whether the same records in another order count as a change, as they do under a pin. */
  boolean orderMatters;

  private final long[] taskIds;
  private final int[] executorIds;
  private final long[] checksums;
  private final BitSet missing = new BitSet();
  private final Map<Integer, Long> bytesOnExecutor = new HashMap<>();

  MapOutputTable(int partitions) {
    taskIds = new long[partitions];
    executorIds = new int[partitions];
    checksums = new long[partitions];
    missing.set(0, partitions);
  }

  boolean isComplete() {
    return missing.isEmpty();
  }

  BitSet missing() {
    return missing;
  }

  /** Returns whether the output differs from the partition's last. */
  boolean register(int partition, long taskId, int executorId, long checksum, long bytes) {
    long difference = checksums[partition] ^ checksum;
    boolean changed = (difference & (orderMatters ? -1 : CONTENT)) != 0;
    taskIds[partition] = taskId;
    executorIds[partition] = executorId;
    checksums[partition] = checksum;
    missing.clear(partition);
    bytesOnExecutor.put(executorId, bytesOnExecutor.getOrDefault(executorId, 0L) + bytes);
    return changed;
  }

  /** Returns the partitions that were on the executor. */
  BitSet forgetExecutor(int executorId) {
    BitSet lost = new BitSet();
    if (bytesOnExecutor.remove(executorId) != null) {
      for (int partition = 0; partition < executorIds.length; partition++) {
        if (executorIds[partition] == executorId && !missing.get(partition)) {
          lost.set(partition);
        }
      }
      missing.or(lost);
    }
    return lost;
  }

  void forgetAll() {
    missing.set(0, taskIds.length);
    bytesOnExecutor.clear();
  }

  Set<Integer> holders() {
    return bytesOnExecutor.keySet();
  }

  ShuffleInput snapshot(int shuffleId) {
    return new ShuffleInput(shuffleId, taskIds.clone(), List.copyOf(holders()), totalBytes());
  }

  long totalBytes() {
    long total = 0;
    for (long bytes : bytesOnExecutor.values()) {
      total += bytes;
    }
    return total;
  }

  /** The executors that hold a large share of the output. */
  List<Integer> largeHolders() {
    Map<Integer, Long> holders = new TreeMap<>(bytesOnExecutor);
    double threshold = totalBytes() * LARGE_SHARE;
    holders.values().removeIf(bytes -> bytes < threshold);
    return List.copyOf(holders.keySet());
  }
}
