package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.types.language.Unchecked;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.Optional;
import scala.Tuple2;

/**
 * Makes the rows of a join from the values of its two sides.
 *
 * @param built the side that is held in a table, of which 0 is the left. The other is streamed.
 */
record JoinRows<K, L, R>(JoinKind kind, int built) {
  boolean keepsUnmatchedBuilt() {
    return kind.keepsUnmatched(built);
  }

  boolean keepsUnmatchedStreamed() {
    return kind.keepsUnmatched(1 - built);
  }

  Tuple2<K, Tuple2<L, R>> matched(K key, Object builtValue, Object streamed) {
    return row(key, kind.present(built, builtValue), kind.present(1 - built, streamed));
  }

  Tuple2<K, Tuple2<L, R>> unmatchedStreamed(K key, Object streamed) {
    return row(key, Optional.empty(), kind.present(1 - built, streamed));
  }

  /** The rows of one streamed value. */
  Iterator<Tuple2<K, Tuple2<L, R>>> ofStreamed(
      K key, Iterator<Object> builtValues, Object streamed) {
    if (builtValues.hasNext()) {
      return new MappingIterator<>(builtValues, value -> matched(key, value, streamed));
    }
    return keepsUnmatchedStreamed()
        ? List.of(unmatchedStreamed(key, streamed)).iterator()
        : Collections.emptyIterator();
  }

  /** The rows of built values that no streamed value met. */
  Iterator<Tuple2<K, Tuple2<L, R>>> ofUnmatchedBuilt(K key, Iterable<Object> builtValues) {
    return keepsUnmatchedBuilt()
        ? new MappingIterator<>(
            builtValues.iterator(), value -> row(key, kind.present(built, value), Optional.empty()))
        : Collections.emptyIterator();
  }

  private Tuple2<K, Tuple2<L, R>> row(K key, Object builtValue, Object streamed) {
    Tuple2<L, R> values =
        Unchecked.cast(
            built == 0 ? new Tuple2<>(builtValue, streamed) : new Tuple2<>(streamed, builtValue));
    return new Tuple2<>(key, values);
  }
}
