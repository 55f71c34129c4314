package dev.heddle.dataflow.shared;

import com.google.common.base.Suppliers;
import dev.heddle.dataflow.codec.Pages;
import dev.heddle.dataflow.context.BroadcastValues;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.types.language.Unchecked;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * A broadcast. The driver's handle and a task's copy are of one public class, since the code that
 * SQL generates on the driver casts the copy to it.
 */
public final class SharedValue<T> extends Broadcast<T> {
  private static final long serialVersionUID = 1L;

  /** The size of the pages, by which an executor knows where to fetch them. */
  private final long bytes;

  // Only the driver's handle has these two.
  private final transient @Nullable LongConsumer dropCopies;
  private transient volatile @Nullable List<byte[]> pages;

  private transient volatile @Nullable Supplier<T> value;

  SharedValue(long id, Supplier<T> value, List<byte[]> pages, LongConsumer dropCopies) {
    super(id, null);
    this.value = value;
    this.pages = pages;
    this.bytes = Pages.size(pages);
    this.dropCopies = dropCopies;
  }

  /** Null once it is destroyed. */
  @Nullable List<byte[]> pages() {
    return pages;
  }

  @Override
  public T getValue() {
    if (value == null) {
      fetchForThisTask();
    }
    Supplier<T> current = value;
    assertValid();
    return Objects.requireNonNull(current, "the broadcast is gone").get();
  }

  private void fetchForThisTask() {
    if (isValid() && TaskContext.get() instanceof RunningTask task) {
      BroadcastValues source = task.services().broadcasts();
      value = Suppliers.memoize(() -> Unchecked.<T>cast(source.get(id(), bytes)));
    }
  }

  @Override
  public void doUnpersist(boolean blocking) {
    if (dropCopies == null) {
      throw new UnsupportedOperationException(
          "Only the driver can unpersist or destroy a broadcast");
    }
    dropCopies.accept(id());
  }

  @Override
  public void doDestroy(boolean blocking) {
    // The pages go first, or an executor could fetch a new copy after dropping its old one.
    pages = null;
    doUnpersist(blocking);
    value = null;
  }

  private Object writeReplace() {
    assertValid();
    return this;
  }

  /** In the driver's own JVM, as in local mode, there is nothing to fetch. */
  private Object readResolve() {
    SharedValue<?> original = Broadcasts.find(id());
    if (original != null) {
      return original;
    }
    fetchForThisTask();
    return this;
  }
}
