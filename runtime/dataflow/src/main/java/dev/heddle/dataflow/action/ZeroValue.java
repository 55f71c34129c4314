package dev.heddle.dataflow.action;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.memory.Immutables;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;

/** The start of a fold. Folds may change it, so each gets a copy, unless it cannot be changed. */
public record ZeroValue<T>(@Nullable T constant, byte @Nullable [] encoded)
    implements Serializable {
  /** Takes the codec for records. */
  public static <T> ZeroValue<T> of(T value, Codec codec) {
    return Immutables.includes(value)
        ? new ZeroValue<>(value, null)
        : new ZeroValue<>(null, codec.encode(value));
  }

  public T copy(Codec codec) {
    return encoded == null ? Unchecked.cast(constant) : codec.decode(encoded);
  }

  /** Starts each key's combiner from a copy of its own. */
  public <V> Aggregator<V, T> aggregator(Function2<T, V, T> add, Function2<T, T, T> merge) {
    return new Aggregator<>(new Start<>(this, add), add, merge);
  }

  private record Start<V, T>(ZeroValue<T> zero, Function2<T, V, T> add) implements Function<V, T> {
    @Override
    public T call(V first) throws Exception {
      RunningTask task = Unchecked.cast(TaskContext.get());
      return add.call(zero.copy(task.storage().codec()), first);
    }
  }
}
