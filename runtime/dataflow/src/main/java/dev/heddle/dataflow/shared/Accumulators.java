package dev.heddle.dataflow.shared;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.types.task.Accumulator;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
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
    cleaner.register(accumulator, () -> originals.remove(id));
  }

  /**
   * Adds what one task sent. Runs the user's code, one merge at a time.
   *
   * @param merged is told each original, with the copy that it has just taken in
   */
  public synchronized void merge(byte[] updates, BiConsumer<Accumulator, Accumulator> merged) {
    if (updates.length == 0) {
      return;
    }
    for (Accumulator update : codec.<List<Accumulator>>decode(updates)) {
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

  private @Nullable Accumulator find(long id) {
    WeakReference<Accumulator> reference = originals.get(id);
    return reference == null ? null : reference.get();
  }
}
