package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.MapSizes;
import dev.heddle.scheduler.model.OutputMove;
import dev.heddle.scheduler.model.ShuffleStatistics;
import dev.heddle.scheduler.model.StageAttempt.ShuffleInput;
import dev.heddle.scheduler.model.TaskExit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The accepted output of each map partition of one shuffle. Unless the shuffle is measured, the
 * table's size does not grow with the number of reducers.
 */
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
  private final Map<Integer, MapSizes> sizes = new HashMap<>();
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

  /** Accepts a map output. Returns whether it differs from the partition's previous output. */
  boolean register(int partition, long taskId, int executorId, TaskExit.Succeeded outcome) {
    long checksum = outcome.checksum();
    long bytes = outcome.outputBytes();
    sizes.compute(partition, (same, earlier) -> outcome.sizes());
    long difference = checksums[partition] ^ checksum;
    boolean changed = (difference & (orderMatters ? -1 : CONTENT)) != 0;
    taskIds[partition] = taskId;
    executorIds[partition] = executorId;
    checksums[partition] = checksum;
    missing.clear(partition);
    bytesOnExecutor.put(executorId, bytesOn(executorId) + bytes);
    return changed;
  }

  /** Returns the partitions that were on the executor. */
  BitSet forgetExecutor(int executorId) {
    BitSet lost =
        bytesOnExecutor.remove(executorId) == null ? new BitSet() : partitionsOn(executorId);
    missing.or(lost);
    return lost;
  }

  /** The tasks whose accepted output is on the executor. */
  Set<Long> tasksOn(int executorId) {
    Set<Long> tasks = new HashSet<>();
    partitionsOn(executorId).stream().forEach(partition -> tasks.add(taskIds[partition]));
    return tasks;
  }

  private BitSet partitionsOn(int executorId) {
    BitSet held = new BitSet();
    for (int partition = 0; partition < executorIds.length; partition++) {
      held.set(partition, executorIds[partition] == executorId && !missing.get(partition));
    }
    return held;
  }

  long bytesOn(int executorId) {
    return bytesOnExecutor.getOrDefault(executorId, 0L);
  }

  /** Names the target as the holder of whatever was copied and is still accepted. */
  void relocate(OutputMove move) {
    BitSet held = partitionsOn(move.source());
    int[] copied =
        held.stream().filter(partition -> move.taskIds().contains(taskIds[partition])).toArray();
    if (copied.length == 0) {
      return;
    }
    for (int partition : copied) {
      executorIds[partition] = move.target();
    }
    // Sizes are known only by executor, so each partition is assumed to be equally large.
    long left = bytesOn(move.source()) / held.cardinality() * (held.cardinality() - copied.length);
    bytesOnExecutor.merge(move.target(), bytesOn(move.source()) - left, Long::sum);
    bytesOnExecutor.compute(
        move.source(), (source, bytes) -> copied.length == held.cardinality() ? null : left);
  }

  void forgetAll() {
    missing.set(0, taskIds.length);
    bytesOnExecutor.clear();
  }

  Set<Integer> holders() {
    return bytesOnExecutor.keySet();
  }

  ShuffleInput snapshot(int shuffleId) {
    List<Integer> executors = List.copyOf(new TreeSet<>(holders()));
    int[] positions = new int[executorIds.length];
    for (int partition = 0; partition < positions.length; partition++) {
      positions[partition] = Collections.binarySearch(executors, executorIds[partition]);
    }
    return new ShuffleInput(shuffleId, taskIds.clone(), positions, executors, totalBytes());
  }

  /** Sums up the complete output, or gives null if some task reported no sizes. */
  @Nullable ShuffleStatistics statistics(int reducers, IntFunction<String> hostOfExecutor) {
    if (sizes.size() < taskIds.length) {
      return null;
    }
    List<MapSizes> maps = new ArrayList<>();
    List<String> hosts = new ArrayList<>();
    long[] bytesByReducer = new long[reducers];
    long records = 0;
    for (int partition = 0; partition < taskIds.length; partition++) {
      MapSizes map = Objects.requireNonNull(sizes.get(partition));
      records += map.addTo(bytesByReducer);
      maps.add(map);
      hosts.add(hostOfExecutor.apply(executorIds[partition]));
    }
    return new ShuffleStatistics(records, bytesByReducer, maps, hosts);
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
