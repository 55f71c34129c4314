package dev.heddle.dataflow.aggregate.combine;

import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.Objects;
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

  /** For a fold from a zero value. A sum of whole numbers from 0 becomes a plain reduction. */
  public static <V, C> Aggregator<V, C> folding(
      @Nullable C zero, Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge) {
    if (Objects.equals(zero, 0) || Objects.equals(zero, 0L)) {
      Aggregator<C, C> merging = reducing(merge);
      Class<?> summed = merging.summed();
      if (summed != null
          && summed.isInstance(zero)
          && summed == reducing(Unchecked.<Function2<C, C, C>>cast(add)).summed()) {
        Identity<C> start = new Identity<>(Unchecked.<Function<C, C>>cast(create));
        return Unchecked.cast(new Aggregator<>(start, merging.add(), merging.merge()));
      }
    }
    return new Aggregator<>(create, add, merge);
  }

  /** Like {@link #reducing}, but does not try to recognize the function as arithmetic. */
  static <V> Aggregator<V, V> merging(Function2<V, V, V> merge) {
    return new Aggregator<>(new Identity<>(null), merge, merge);
  }

  /** Whether combining may be left until after the shuffle, because no program could tell. */
  boolean mayWait() {
    return create instanceof Identity && merge instanceof Associative;
  }

  /** The type of the values, if combining them is just adding them. */
  @Nullable Class<?> summed() {
    return mayWait() && merge instanceof Arithmetic<C> arithmetic ? arithmetic.summed() : null;
  }

  /**
   * Makes a value its own combiner. In a fold a null is still added to the zero value, by {@code
   * ofNull}: Scala takes the null for 0, and Java fails.
   */
  private record Identity<V>(@Nullable Function<V, V> ofNull) implements Function<V, V> {
    @Override
    public V call(V value) throws Exception {
      return value == null && ofNull != null ? ofNull.call(value) : value;
    }
  }
}
