package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.iterator.MappingIterator;
import java.util.Comparator;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import scala.Product2;
import scala.Tuple2;
import scala.runtime.BoxesRunTime;

/** Makes pairs and takes them apart. */
public final class PairFunctions {
  private PairFunctions() {}

  public record Key<K, V>() implements Function<Tuple2<K, V>, K> {
    @Override
    public K call(Tuple2<K, V> pair) {
      return pair._1();
    }
  }

  public record Value<K, V>() implements Function<Tuple2<K, V>, V> {
    @Override
    public V call(Tuple2<K, V> pair) {
      return pair._2();
    }
  }

  public record KeyedBy<K, T>(Function<T, K> key) implements Function<T, Tuple2<K, T>> {
    @Override
    public Tuple2<K, T> call(T record) throws Exception {
      return new Tuple2<>(key.call(record), record);
    }
  }

  public record WithValue<T, V>(V value) implements Function<T, Tuple2<T, V>> {
    @Override
    public Tuple2<T, V> call(T record) {
      return new Tuple2<>(record, value);
    }
  }

  /** Compares as Scala does, so that numbers of different types may be equal. */
  public record HasKey<K, V>(K key) implements Function<Tuple2<K, V>, Boolean> {
    @Override
    public Boolean call(Tuple2<K, V> pair) {
      return BoxesRunTime.equals(pair._1(), key);
    }
  }

  public record KeyBetween<K, P extends Product2<K, ?>>(Comparator<K> order, K lower, K upper)
      implements Function<P, Boolean> {
    @Override
    public Boolean call(P pair) {
      return order.compare(pair._1(), lower) >= 0 && order.compare(pair._1(), upper) <= 0;
    }
  }

  /** Keys each record by the number of its partition, modulo {@code keys}. */
  public record KeyedByPartition<T>(int keys)
      implements Function2<Integer, Iterator<T>, Iterator<Tuple2<Integer, T>>> {
    @Override
    public Iterator<Tuple2<Integer, T>> call(Integer partition, Iterator<T> records) {
      return new MappingIterator<>(records, record -> new Tuple2<>(partition % keys, record));
    }
  }
}
