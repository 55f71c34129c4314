package dev.heddle.dataflow.shared;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.types.language.Unchecked;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The driver's accumulators, each kept for as long as the program can reach it. Thread-safe. */
public final class Accumulators {
  private static final AtomicLong NEXT_ID = new AtomicLong();

  private final Codec codec;
  private final Cleaner cleaner;
  private final Map<Long, WeakReference<AccumulatorV2<?, ?>>> originals = new ConcurrentHashMap<>();

  /** Takes the codec for closures. */
  public Accumulators(Codec codec, Cleaner cleaner) {
    this.codec = codec;
    this.cleaner = cleaner;
  }

  public void register(AccumulatorV2<?, ?> accumulator, @Nullable String name) {
    long id = NEXT_ID.getAndIncrement();
    accumulator.registerAs(id, name);
    originals.put(id, new WeakReference<>(accumulator));
    cleaner.register(accumulator, () -> originals.remove(id));
  }

  /** Adds what one task sent. Runs the user's code, one merge at a time. */
  public synchronized void merge(byte[] updates) {
    if (updates.length == 0) {
      return;
    }
    for (AccumulatorV2<Object, Object> update :
        codec.<List<AccumulatorV2<Object, Object>>>decode(updates)) {
      WeakReference<AccumulatorV2<?, ?>> reference = originals.get(update.id());
      AccumulatorV2<?, ?> original = reference == null ? null : reference.get();
      if (original != null) {
        try {
          Unchecked.<AccumulatorV2<Object, Object>>cast(original).merge(update);
        } catch (RuntimeException e) {
          LoggerFactory.getLogger(Accumulators.class)
              .error("Cannot update accumulator {}", update.id(), e);
        }
      }
    }
  }
}
