package org.apache.spark.rdd;

import dev.heddle.dataflow.aggregate.combine.OrdersKeys;
import dev.heddle.types.bridge.ScalaFunctions;
import dev.heddle.types.bridge.ScalaIterators;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.util.collection.AppendOnlyMap;

/**
 * Gives MLlib's {@code reduceByKey} the key order of Spark's hash table. MLlib breaks ties between
 * counts by that order, so the order decides a vocabulary, and with it a seeded model.
 */
final class PairInternals {
  private PairInternals() {}

  static <V> Function2<V, V, V> merge(scala.Function2<V, V, V> function) {
    String name = function.getClass().getName();
    return name.startsWith("org.apache.spark.ml.") || name.startsWith("org.apache.spark.mllib.")
        ? new InTableOrder<>(function)
        : new ScalaFunctions.Binary<>(function);
  }

  private record InTableOrder<V>(scala.Function2<V, V, V> function)
      implements Function2<V, V, V>, OrdersKeys {
    @Override
    public V call(V first, V second) {
      return function.apply(first, second);
    }

    /** Spark sends keys in the order of their hash codes, which decides collisions in its table. */
    @Override
    public int[] order(int count, IntFunction<Object> keys, boolean beforeShuffle) {
      if (beforeShuffle) {
        return IntStream.range(0, count)
            .boxed()
            .sorted(Comparator.comparingInt(number -> Objects.hashCode(keys.apply(number))))
            .mapToInt(number -> number)
            .toArray();
      }
      // Keys that Scala takes for equal, and Java does not, share an entry.
      AppendOnlyMap<Object, List<Integer>> table =
          new AppendOnlyMap<>(AppendOnlyMap.$lessinit$greater$default$1());
      for (int number = 0; number < count; number++) {
        table
            .changeValue(
                keys.apply(number),
                (known, numbers) -> (Boolean) known ? numbers : new ArrayList<>(1))
            .add(number);
      }
      IntStream.Builder order = IntStream.builder();
      ScalaIterators.toJava(table.iterator())
          .forEachRemaining(entry -> entry._2().forEach(order::add));
      return order.build().toArray();
    }
  }
}
