package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.dataflow.storage.Storage;
import java.lang.ref.Cleaner;
import java.util.Iterator;

/**
 * A group too large for the heap, whose earlier values are stored. It can be iterated any number of
 * times. A cache may keep it beyond its task, so the store is freed when the group is unreachable.
 */
final class SpilledGroup<V> extends Group<V> {
  private static final long serialVersionUID = 1L;
  private static final Cleaner CLEANER = Cleaner.create();

  private final transient SegmentStore store;
  private long stored;

  SpilledGroup(Storage storage) {
    this.store = storage.newStore(1);
    CLEANER.register(this, store::free);
  }

  Group<V> absorb(Iterator<V> values, RunningTask task) {
    SegmentWriter out = store.newWriter(0, 0);
    values.forEachRemaining(value -> out.write(0, value));
    out.flush();
    stored += out.records();
    task.metrics().spilledBytes += out.bytes();
    return this;
  }

  @Override
  Group<V> offload(RunningTask task) {
    absorb(held(), task);
    forgetHeld();
    return this;
  }

  @Override
  public Iterator<V> iterator() {
    return new Concatenation<>(2, part -> part == 0 ? store.records(0) : held());
  }

  @Override
  public int size() {
    return (int) Math.min(Integer.MAX_VALUE, stored + super.size());
  }

  private Object writeReplace() {
    return new Group<V>().appendAll(this);
  }
}
