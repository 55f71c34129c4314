package dev.heddle.dataflow.shared;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.ByteSource;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.types.task.Accumulator;
import dev.heddle.types.task.Tally;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The driver's accumulators, each kept for as long as the program can reach it. Thread-safe. */
public final class Accumulators {
  private static final AtomicLong NEXT_ID = new AtomicLong();

  private final Codec codec;
  private final Cleaner cleaner;
  private final Map<Long, WeakReference<Accumulator>> originals = new ConcurrentHashMap<>();

  /** Takes the codec for closures. */
  public Accumulators(Codec codec, Cleaner cleaner) {
    this.codec = codec;
    this.cleaner = cleaner;
  }

  public void register(Accumulator accumulator, @Nullable String name, boolean countFailedValues) {
    long id = NEXT_ID.getAndIncrement();
    accumulator.registerAs(id, name, countFailedValues);
    originals.put(id, new WeakReference<>(accumulator));
    cleaner.register(accumulator, () -> forget(id));
  }

  /**
   * What a task sends of its copies. Each has a code, which for a {@link Tally} is followed by its
   * id. The others come last, serialized as one list.
   */
  public static byte[] encode(List<Accumulator> copies, Codec codec) {
    ByteSink out = new ByteSink(16 + 4 * copies.size());
    List<Accumulator> serialized = new ArrayList<>();
    out.writeUnsigned(copies.size());
    for (Accumulator copy : copies) {
      long tally = copy instanceof Tally counted ? counted.asTally() : Tally.NO_TALLY;
      out.writeSigned(tally);
      if (tally == Tally.NO_TALLY) {
        serialized.add(copy);
      } else {
        out.writeUnsigned(copy.id());
      }
    }
    if (!serialized.isEmpty()) {
      out.writeArray(codec.encode(serialized));
    }
    return out.toByteArray();
  }

  /** Runs the user's code. A tally is left out once the program has let go of its original. */
  public List<Accumulator> decode(byte[] updates) {
    ByteSource in = new ByteSource();
    in.point(updates, 0);
    int count = in.readLength();
    List<Accumulator> copies = new ArrayList<>(count);
    List<Integer> gaps = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      long tally = in.readSigned();
      if (tally == Tally.NO_TALLY) {
        gaps.add(copies.size() + gaps.size());
      } else if (find(in.readUnsigned()) instanceof Tally original) {
        copies.add(original.copyOfTally(tally));
      }
    }
    if (!gaps.isEmpty()) {
      List<Accumulator> serialized = codec.decode(in.readArray());
      for (int index = 0; index < gaps.size(); index++) {
        copies.add(gaps.get(index), serialized.get(index));
      }
    }
    return copies;
  }

  /**
   * Adds what one task sent. Runs the user's code, one merge at a time.
   *
   * @param merged is told each original, with the copy that it has just taken in
   */
  public synchronized void merge(byte[] updates, BiConsumer<Accumulator, Accumulator> merged) {

    for (Accumulator update : decode(updates)) {
      Accumulator original = find(update.id());
      if (original != null) {
        try {
          original.mergeCopy(update);
          merged.accept(original, update);
        } catch (RuntimeException e) {
          LoggerFactory.getLogger(Accumulators.class)
              .error("Cannot update accumulator {}", update.id(), e);
        }
      }
    }
  }

  /** The value of an accumulator, read between merges. Null once the program has let go of it. */
  public synchronized @Nullable Object value(long id) {
    Accumulator original = find(id);
    return original == null ? null : original.value();
  }

  /** Later updates of it are ignored. */
  public void forget(long id) {
    originals.remove(id);
  }

  /** Null once the program has let go of it. */
  public @Nullable Accumulator find(long id) {
    WeakReference<Accumulator> reference = originals.get(id);
    return reference == null ? null : reference.get();
  }
}
