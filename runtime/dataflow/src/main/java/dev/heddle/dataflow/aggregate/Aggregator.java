package dev.heddle.dataflow.aggregate;

import java.io.Serializable;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;

/** How a key's values become one combiner. */
public record Aggregator<V, C>(
    Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge)
    implements Serializable {

  /** For values that are their own combiners. */
  public static <V> Aggregator<V, V> reducing(Function2<V, V, V> merge) {
    Function2<V, V, V> known = Sum.recognize(merge);
    return new Aggregator<>(new Identity<>(), known, known);
  }

  /** The aggregator for this one's partial results. */
  Aggregator<C, C> merging() {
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
