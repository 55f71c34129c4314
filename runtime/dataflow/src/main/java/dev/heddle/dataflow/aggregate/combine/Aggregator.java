package dev.heddle.dataflow.aggregate.combine;

import java.io.Serializable;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;

/** How a key's values become one combiner. */
public record Aggregator<V, C>(
    Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge)
    implements Serializable {
  /** For values that are their own combiners. */
  public static <V> Aggregator<V, V> reducing(Function2<V, V, V> merge) {
    return merging(Sum.recognize(merge));
  }

  /** The same, without a look at what the function is. */
  static <V> Aggregator<V, V> merging(Function2<V, V, V> merge) {
    return new Aggregator<>(new Identity<>(), merge, merge);
  }

  /** Whether combining early or late makes no difference, since no zero value is involved. */
  boolean isReducing() {
    return create instanceof Identity;
  }

  private record Identity<V>() implements Function<V, V> {
    @Override
    public V call(V value) {
      return value;
    }
  }
}
