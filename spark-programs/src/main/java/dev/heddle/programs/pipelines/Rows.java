package dev.heddle.programs.pipelines;

import dev.heddle.programs.Report;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import scala.Tuple2;

/**
 * A dataset of pairs, and what is known of it. Hostile values are made only where there is no
 * partitioner, so a shuffle has copied them before any spill can.
 */
record Rows(JavaPairRDD<Object, Object> pairs, KeyType key, ValueType value, Order order) {
  Rows with(JavaPairRDD<Object, Object> next) {
    return new Rows(next, key, value, order);
  }

  Rows in(Order next) {
    return new Rows(pairs, key, value, next);
  }

  /** Takes pairs with values of any type, and makes each value's digest an ordinary value. */
  Rows digesting(JavaPairRDD<Object, ?> next) {
    KeyType kind = value instanceof KeyType plain ? plain : Kind.LONG;
    Digest digest = order.digest();
    return new Rows(
        next.mapValues(each -> kind.of(Math.floorMod(digest.of(each), ValueType.NUMBERS))),
        key,
        kind,
        order);
  }

  /** Has no hostile values, so that rows may share a value. */
  Rows tamed() {
    return value instanceof Hostile ? digesting(pairs) : this;
  }

  /** Is ordered well enough to fix which of several equal keys comes first. */
  Rows withFirstKeysFixed() {
    return order == Order.OPEN && key.hasVariants() ? settled() : this;
  }

  /** Fixes the part of the order that is open, and leaves the rest as the engine gave it. */
  Rows settled() {
    if (order == Order.EXACT) {
      return this;
    }
    KeyType kind = key;
    boolean open = order == Order.OPEN;
    return with(pairs.mapPartitionsToPair(
            partition -> {
              List<Tuple2<Object, Object>> rows = Report.drain(partition);
              Comparator<Tuple2<Object, Object>> byKey =
                  Comparator.comparingLong(row -> kind.number(row._1()));
              rows.sort(open ? byKey.thenComparingLong(Digest.ORDERED::of) : byKey);
              return rows.iterator();
            },
            true))
        .in(Order.EXACT);
  }
}
