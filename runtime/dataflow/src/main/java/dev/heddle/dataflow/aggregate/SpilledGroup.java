package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.memory.SizeEstimator;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.dataflow.memory.Unmeasured;
import dev.heddle.dataflow.storage.SegmentReader;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.dataflow.storage.Storage;
import java.lang.ref.Cleaner;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A group too large for the heap, whose earlier values are stored. It can be iterated any number of
 * times. A cache may keep it beyond its task, so the store is freed when the group is unreachable.
 */
final class SpilledGroup<V> extends Group<V> {
  private static final long serialVersionUID = 1L;
  private static final Cleaner CLEANER = Cleaner.create();
  private static final int VALUES_A_CHECK = 64;

  private final transient Values<V> stored;

  SpilledGroup(Storage storage) {
    this.stored = new Values<>(storage.newStore(1), storage.codec());
    CLEANER.register(this, stored.store::free);
  }

  /** Moves the values that a group holds on the heap to the store. */
  Group<V> absorb(Group<V> group, RunningTask task) {
    SegmentWriter out = stored.store.newWriter();
    group.held().forEachRemaining(value -> out.write(0, value));
    out.flush();
    stored.count += out.records();
    stored.heapBytes += SizeEstimator.sizeOf(group);
    task.metrics().spilledBytes += out.bytes();
    group.forgetHeld();
    return this;
  }

  @Override
  Group<V> offload(RunningTask task) {
    return absorb(this, task);
  }

  @Override
  Group<V> restore(TaskMemory.Reservation memory) {
    return memory.growBeyondShare(stored.heapBytes) ? new Group<V>().appendAll(this) : this;
  }

  @Override
  public Iterator<V> iterator() {
    if (stored.changed) {
      throw new UnsupportedOperationException(
          "The program changed the values of a group that is larger than memory, and reads them again,"
              + " but each pass gets fresh copies from disk. Make one pass, or raise spark.executor.memory.");
    }
    return new Concatenation<>(2, part -> part == 0 ? stored.read() : held());
  }

  @Override
  public int size() {
    return (int) Math.min(Integer.MAX_VALUE, stored.count + super.size());
  }

  private Object writeReplace() {
    return new Group<V>().appendAll(this);
  }

  private static final class Values<V> implements Unmeasured {
    final SegmentStore store;
    final Codec codec;
    long count;
    long heapBytes;
    volatile boolean changed;

    Values(SegmentStore store, Codec codec) {
      this.store = store;
      this.codec = codec;
    }

    /** Notices, in a sample of the values, whether the reader changes them. */
    Iterator<V> read() {
      SegmentReader<V> values = new SegmentReader<>(store.read(0), codec);
      return new Iterator<>() {
        private @Nullable V watched;
        private byte @Nullable [] before;

        @Override
        public boolean hasNext() {
          return values.hasNext();
        }

        @Override
        public V next() {
          V value = values.next();
          if (values.recordsRead() % VALUES_A_CHECK == 1) {
            changed = changed || (before != null && !Arrays.equals(before, codec.encode(watched)));
            watched = value;
            before = codec.encode(value);
          }
          return value;
        }
      };
    }
  }
}
