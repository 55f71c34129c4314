package dev.heddle.dataflow.action;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.memory.Immutables;
import dev.heddle.types.language.Unchecked;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;

/**
 * The start of a fold. A fold may change the value, so each gets a copy unless it is immutable.
 *
 * @param inClosure whether the codec for closures makes the copies, and not the one for records
 */
public record ZeroValue<T>(@Nullable T constant, byte @Nullable [] encoded, boolean inClosure)
    implements Serializable {
  /** A zero that is copied as a record is, as Spark copies it for each key. */
  public static <T> ZeroValue<T> asRecord(T value, Codec records) {
    return Immutables.includes(value)
        ? new ZeroValue<>(value, null, false)
        : new ZeroValue<>(null, records.encode(value), false);
  }

  /**
   * A zero that is copied by the JDK's rules, as Spark copies it for each partition even under
   * Kryo. A value that is not {@code Serializable} is left to the codec for records.
   */
  public static <T> ZeroValue<T> asClosure(T value, Codec closures, Codec records) {
    try {
      if (!closures.equals(records) && !Immutables.includes(value)) {
        return new ZeroValue<>(null, closures.encode(value), true);
      }
    } catch (Exception e) {
      if (!(e instanceof NotSerializableException)) {
        throw e;
      }
    }
    return asRecord(value, records);
  }

  public T copy(Codec closures, Codec records) {
    return encoded == null
        ? Unchecked.cast(constant)
        : (inClosure ? closures : records).decode(encoded);
  }

  T copy(RunningTask task) {
    return copy(task.services().closures(), task.storage().codec());
  }

  /** Starts each key's combiner from a copy of its own. */
  public <V> Aggregator<V, T> aggregator(Function2<T, V, T> add, Function2<T, T, T> merge) {
    return Aggregator.folding(constant, new Start<>(this, add), add, merge);
  }

  private static final class Start<V, T> implements Function<V, T> {
    private static final long serialVersionUID = 1L;

    private final ZeroValue<T> zero;
    private final Function2<T, V, T> add;

    /** Not thread-safe, but each task has its own instance of this class. */
    private transient @Nullable Supplier<T> copies;

    Start(ZeroValue<T> zero, Function2<T, V, T> add) {
      this.zero = zero;
      this.add = add;
    }

    @Override
    public T call(V first) throws Exception {
      byte[] encoded = zero.encoded();
      if (encoded != null && copies == null) {
        RunningTask task = Unchecked.cast(TaskContext.get());
        copies =
            (zero.inClosure() ? task.services().closures() : task.storage().codec())
                .copies(encoded);
      }
      return add.call(copies == null ? Unchecked.cast(zero.constant()) : copies.get(), first);
    }
  }
}
