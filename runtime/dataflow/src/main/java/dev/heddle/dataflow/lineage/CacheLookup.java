package dev.heddle.dataflow.lineage;

import dev.heddle.dataflow.context.PartitionId;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.SourceIterator;
import dev.heddle.dataflow.context.StoredRecords;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.memory.MemoryBudget;
import dev.heddle.dataflow.memory.SizeSampler;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.dataflow.storage.CachedCopy;
import dev.heddle.dataflow.storage.CachedPartition;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * Gets one partition of a cached node: from this executor, else from the executor that has it, else
 * by computing it. The partition is then kept here if there is room.
 */
final class CacheLookup<T> {
  /** What each record costs in the list that holds it, counting the list's spare capacity. */
  private static final int SLOT_BYTES = 6;

  private static final long LARGEST_STEP = 1 << 20;

  private final Node<T> node;
  private final PartitionId id;
  private final StorageLevel level;
  private final RunningTask task;
  private final CachedPartition entry;

  CacheLookup(Node<T> node, int partition, StorageLevel level, RunningTask task) {
    this.node = node;
    this.id = new PartitionId(node.id(), partition);
    this.level = level;
    this.task = task;
    this.entry = task.services().cacheEntry(id, level.useDisk());
  }

  Iterator<T> open() throws Exception {
    if (task.cachesInUse().add(entry)) {
      entry.retain();
      task.atEnd(() -> entry.release());
    }
    entry.filling().lockInterruptibly();
    try {
      Iterator<T> kept = kept();
      if (kept == null) {
        return fill();
      }
      // The driver may not know of this copy, if the task that cached it then failed.
      if (!task.services().executorId().equals(task.cacheLocation(id))) {
        task.newlyCached().add(id);
      }
      return kept;
    } finally {
      entry.filling().unlock();
    }
  }

  private @Nullable Iterator<T> kept() {
    List<?> objects = entry.objects();
    if (objects != null) {
      return new SourceIterator<>(Unchecked.<List<T>>cast(objects), task);
    }
    SegmentStore serialized = entry.serialized();
    return serialized == null ? null : new StoredRecords<>(serialized, 0, task);
  }

  private Iterator<T> fill() throws Exception {
    Iterator<T> fetched = fetch();
    Iterator<T> records = fetched == null ? node.uncached(id.partition(), task) : fetched;
    Iterator<T> kept =
        level.deserialized() && level.useMemory() ? keepObjects(records) : keepSerialized(records);
    if (fetched == null && level.replication() > 1 && task.newlyCached().contains(id)) {
      task.services()
          .peers()
          .replicate(task.taskAttemptId(), id.node(), id.partition(), level.replication())
          .get();
    }
    return kept;
  }

  private @Nullable Iterator<T> fetch() {
    String holder = task.cacheLocation(id);
    SegmentStore copy =
        holder == null || holder.equals(task.services().executorId())
            ? null
            : CachedCopy.fetch(
                id.node(), id.partition(), holder, task.services().peers(), task.storage());
    if (copy == null) {
      return null;
    }
    task.atEnd(() -> copy.free());
    return new StoredRecords<>(copy, 0, task);
  }

  private Iterator<T> keepSerialized(Iterator<T> records) {
    SegmentStore store = task.storage().store(records);
    entry.keep(store);
    task.newlyCached().add(id);
    return new StoredRecords<>(store, 0, task);
  }

  private Iterator<T> keepObjects(Iterator<T> records) {
    MemoryBudget budget = task.storage().budget();
    List<T> objects = new ArrayList<>();
    SizeSampler sizes = new SizeSampler();
    long estimate = 0;
    long held = 0;
    boolean fits = true;
    try {
      while (fits && records.hasNext()) {
        T record = records.next();
        objects.add(record);
        estimate += sizes.weigh(record) + SLOT_BYTES;
        if (estimate - held > Math.min(LARGEST_STEP, held / 16)) {
          fits = budget.acquireForCache(estimate - held, id.node());
          held = fits ? estimate : held;
        }
      }
      if (fits && (estimate == held || budget.acquireForCache(estimate - held, id.node()))) {
        held = estimate;
        entry.keep(objects, id.node(), held);
        held = 0;
        task.newlyCached().add(id);
        return new SourceIterator<>(objects, task);
      }
    } finally {
      budget.charge(-held);
    }
    // The records gathered so far stay on the heap, charged to the task, until they are read.
    TaskMemory.Reservation unrolled = task.memory().newReservation();
    unrolled.force(held);
    Iterator<T> all =
        new Concatenation<>(
            2,
            part -> {
              if (part == 0) {
                return objects.iterator();
              }
              objects.clear();
              unrolled.release();
              return records;
            });
    return level.useDisk() ? keepSerialized(all) : all;
  }
}
