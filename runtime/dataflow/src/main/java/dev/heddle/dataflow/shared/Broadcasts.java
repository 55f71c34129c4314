package dev.heddle.dataflow.shared;

import com.google.common.base.Suppliers;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.codec.Pages;
import dev.heddle.types.language.Unchecked;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** The driver's broadcasts, each kept for as long as the program can reach it. Thread-safe. */
public final class Broadcasts {
  private static final AtomicLong NEXT_ID = new AtomicLong();
  private static final Map<Long, WeakReference<SharedValue<?>>> PUBLISHED =
      new ConcurrentHashMap<>();

  private final Codec codec;
  private final Cleaner cleaner;
  private final LongConsumer dropCopies;

  /** {@code dropCopies} tells every executor to remove a broadcast; any thread may call it. */
  public Broadcasts(Codec codec, Cleaner cleaner, LongConsumer dropCopies) {
    this.codec = codec;
    this.cleaner = cleaner;
    this.dropCopies = dropCopies;
  }

  /** Executors get the value as it is now. */
  public <T> Broadcast<T> publish(T value) {
    return publish(Pages.encode(value, codec, Long.MAX_VALUE), () -> value);
  }

  /** The driver does not keep the value, and decodes a copy if it is asked for it. */
  public <T> Broadcast<T> publishEncoded(T value) {
    List<byte[]> pages = Pages.encode(value, codec, Long.MAX_VALUE);
    // Decoding empties the list that it is given.
    return publish(
        pages,
        Suppliers.memoize(() -> Unchecked.<T>cast(Pages.decode(new ArrayList<>(pages), codec))));
  }

  private <T> Broadcast<T> publish(List<byte[]> pages, Supplier<T> onDriver) {
    long id = NEXT_ID.getAndIncrement();
    SharedValue<T> broadcast = new SharedValue<>(id, onDriver, pages, dropCopies);
    PUBLISHED.put(id, new WeakReference<>(broadcast));
    cleaner.register(
        broadcast,
        () -> {
          PUBLISHED.remove(id);
          dropCopies.accept(id);
        });
    return broadcast;
  }

  /** Null once the broadcast is destroyed or unreachable. */
  public @Nullable List<byte[]> pages(long id) {
    SharedValue<?> broadcast = find(id);
    return broadcast == null ? null : broadcast.pages();
  }

  static @Nullable SharedValue<?> find(long id) {
    WeakReference<SharedValue<?>> reference = PUBLISHED.get(id);
    return reference == null ? null : reference.get();
  }
}
