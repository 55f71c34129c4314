package dev.heddle.api.file;

import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import org.apache.spark.api.java.function.Function;
import scala.Function1;
import scala.Tuple2;

/** A serializable Scala function that converts between a value and its form in a file. */
public interface Conversion<A, B> extends Function1<A, B>, Serializable {
  /** For a value that is of the wanted class already. */
  static <A, B> Conversion<A, B> none() {
    return value -> Unchecked.cast(value);
  }

  static <A, B> Conversion<A, B> always(B result) {
    return any -> result;
  }

  /** Converts a key and its value. */
  record OfPairs<A, B, K, V>(Function1<A, K> key, Function1<B, V> value)
      implements Function<Tuple2<A, B>, Tuple2<K, V>> {
    @Override
    public Tuple2<K, V> call(Tuple2<A, B> pair) {
      return new Tuple2<>(key.apply(pair._1()), value.apply(pair._2()));
    }
  }
}
