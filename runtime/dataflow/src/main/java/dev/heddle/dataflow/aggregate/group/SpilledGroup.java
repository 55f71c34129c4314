package dev.heddle.dataflow.aggregate.group;

import dev.heddle.dataflow.aggregate.Group;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.context.RecordView;
import dev.heddle.dataflow.memory.Immutables;
import dev.heddle.dataflow.memory.Unmeasured;
import dev.heddle.dataflow.storage.RecordFinder;
import dev.heddle.dataflow.storage.SegmentReader;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.dataflow.storage.Storage;
import dev.heddle.types.language.Unchecked;
import java.lang.ref.Cleaner;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A group too large for the heap. It can be iterated any number of times. A cache may keep it
 * beyond its task, so its store is freed when the group is unreachable.
 */
final class SpilledGroup extends Group<Object> implements Unmeasured {
  private static final long serialVersionUID = 1L;
  private static final Cleaner CLEANER = Cleaner.create();

  private final transient SegmentStore store;
  private final transient SegmentWriter out;
  private final transient Codec codec;
  private transient volatile boolean changed;

  // What get() keeps between calls.
  private transient @Nullable RecordFinder finder;
  private final transient Watch found = new Watch();
  private transient int foundPosition = Integer.MAX_VALUE;

  SpilledGroup(Storage storage, Iterable<Object> firstValues) {
    this.store = storage.newStore(1);
    this.out = store.newWriter();
    this.codec = storage.codec();
    CLEANER.register(this, store::free);
    firstValues.forEach(value -> out.writePair(0, null, value));
  }

  void store(RecordView pair) {
    pair.writeTo(out, 0);
  }

  /** Makes the values readable, and gives the bytes that they take. */
  long seal() {
    out.flush();
    return out.bytes();
  }

  @Override
  public Iterator<Object> iterator() {
    refuseIfChanged();
    return new Pass();
  }

  private void refuseIfChanged() {
    if (changed) {
      throw new UnsupportedOperationException(
          "The program changed the values of a group that is larger than memory, and reads them again,"
              + " but each pass gets fresh copies from disk. Make one pass, or raise spark.executor.memory.");
    }
  }

  @Override
  public synchronized Object get(int position) {
    found.compareLatest();
    if (position <= foundPosition) {
      refuseIfChanged();
    }
    foundPosition = position;
    finder = finder == null ? new RecordFinder(store, codec) : finder;
    return found.read(finder.find(position), finder.recordEnd());
  }

  @Override
  public int size() {
    return (int) Math.min(Integer.MAX_VALUE, out.records());
  }

  private Object writeReplace() {
    Group<Object> whole = new Group<>();
    forEach(whole::append);
    return whole;
  }

  private final class Pass implements Iterator<Object> {
    private final SegmentReader<?> pairs = new SegmentReader<>(store.read(0), codec);
    private final Watch watch = new Watch();

    @Override
    public boolean hasNext() {
      if (pairs.hasNext()) {
        return true;
      }
      watch.compareLatest();
      return false;
    }

    @Override
    public Object next() {
      watch.compareLatest();
      return watch.read(pairs.nextEncoded(), pairs.recordEnd());
    }
  }

  /** Detects a changed value by comparing it with a fresh copy, once the reader has moved on. */
  private final class Watch {
    private final RecordView stored = new RecordView();
    private @Nullable Object latest;

    Object read(Decoder pair, int end) {
      stored.pointAt(pair, end);
      latest = stored.value();
      return Unchecked.cast(latest);
    }

    void compareLatest() {
      if (!changed && !Immutables.includes(latest)) {
        changed = !Arrays.equals(codec.encode(latest), codec.encode(stored.value()));
      }
      latest = null;
    }
  }
}
