package dev.heddle.dataflow.aggregate.combine;

import java.io.Serializable;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;

/** How a key's values become one combiner. */
public record Aggregator<V, C>(
    Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge)
    implements Serializable {
  /** For values that are their own combiners. */
  public static <V> Aggregator<V, V> reducing(Function2<V, V, V> merge) {
    return merging(Arithmetic.recognize(merge));
  }

  /** The same, without a look at what the function is. */
  static <V> Aggregator<V, V> merging(Function2<V, V, V> merge) {
    return new Aggregator<>(new Identity<>(), merge, merge);
  }

  /** Whether no program can tell if values are combined before a shuffle or only after it. */
  boolean mayWait() {
    return create instanceof Identity && merge instanceof Associative;
  }

  /** The type of the values, if combining them is just adding them. */
  @Nullable Class<?> summed() {
    return mayWait() && merge instanceof Arithmetic<C> arithmetic ? arithmetic.summed() : null;
  }

  private record Identity<V>() implements Function<V, V> {
    @Override
    public V call(V value) {
      return value;
    }
  }
}
