package dev.heddle.dataflow.shared;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.codec.Pages;
import dev.heddle.dataflow.context.BroadcastValues;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.storage.BlockRequest;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** The driver's broadcasts, each kept for as long as the program can reach it. Thread-safe. */
public final class Broadcasts {
  private static final AtomicLong NEXT_ID = new AtomicLong();
  private static final Map<Long, WeakReference<Published<?>>> PUBLISHED = new ConcurrentHashMap<>();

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
    long id = NEXT_ID.getAndIncrement();
    Published<T> broadcast =
        new Published<>(id, value, Pages.encode(value, codec, Long.MAX_VALUE), dropCopies);
    PUBLISHED.put(id, new WeakReference<>(broadcast));
    cleaner.register(
        broadcast,
        () -> {
          PUBLISHED.remove(id);
          dropCopies.accept(id);
        });
    return broadcast;
  }

  public Chunk serve(BlockRequest request) throws IOException {
    Published<?> broadcast = find(request.id());
    List<byte[]> pages = broadcast == null ? null : broadcast.pages;
    if (pages == null) {
      throw new IOException("it has been destroyed");
    }
    byte[] page = pages.get((int) request.cursor());
    long next = request.cursor() + 1;
    return new Chunk(page, page.length, next == pages.size() ? Chunk.END : next);
  }

  private static @Nullable Published<?> find(long id) {
    WeakReference<Published<?>> reference = PUBLISHED.get(id);
    return reference == null ? null : reference.get();
  }

  /** The driver's handle. */
  private static final class Published<T> extends Broadcast<T> {
    private static final long serialVersionUID = 1L;
    private final transient LongConsumer dropCopies;
    private transient volatile @Nullable T value;
    private transient volatile @Nullable List<byte[]> pages;

    Published(long id, T value, List<byte[]> pages, LongConsumer dropCopies) {
      super(id, null);
      this.value = value;
      this.pages = pages;
      this.dropCopies = dropCopies;
    }

    @Override
    public T getValue() {
      T current = value;
      assertValid();
      return Unchecked.cast(current);
    }

    @Override
    public void doUnpersist(boolean blocking) {
      dropCopies.accept(id());
    }

    @Override
    public void doDestroy(boolean blocking) {
      doUnpersist(blocking);
      pages = null;
      value = null;
    }

    private Object writeReplace() {
      assertValid();
      return new Shipped<>(id());
    }
  }

  /** A task's handle. */
  private static final class Shipped<T> extends Broadcast<T> {
    private static final long serialVersionUID = 1L;
    private transient @Nullable BroadcastValues source;
    private transient volatile @Nullable Object value;

    Shipped(long id) {
      super(id, null);
    }

    /** In the driver's own JVM, as in local mode, there is nothing to fetch. */
    private Object readResolve() {
      if (TaskContext.get() instanceof RunningTask task) {
        source = task.services().broadcasts();
      }
      return Objects.requireNonNullElse(find(id()), this);
    }

    @Override
    public T getValue() {
      Object known = value;
      if (known == null) {
        if (source == null && TaskContext.get() instanceof RunningTask task) {
          source = task.services().broadcasts();
        }
        known = Objects.requireNonNull(source, "the broadcast is gone").get(id());
        value = known;
      }
      return Unchecked.cast(known);
    }

    @Override
    public void doUnpersist(boolean blocking) {
      throw new UnsupportedOperationException("Only the driver can unpersist a broadcast");
    }

    @Override
    public void doDestroy(boolean blocking) {
      throw new UnsupportedOperationException("Only the driver can destroy a broadcast");
    }
  }
}
