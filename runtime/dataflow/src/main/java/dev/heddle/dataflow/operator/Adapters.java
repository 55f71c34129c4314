package dev.heddle.dataflow.operator;

import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.DoubleFlatMapFunction;
import org.apache.spark.api.java.function.DoubleFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.FlatMapFunction2;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import scala.Tuple2;

/** Gives the API's many function types the few shapes that nodes take. */
public final class Adapters {
  private Adapters() {}

  public record ToDouble<T>(DoubleFunction<T> function) implements Function<T, Double> {
    @Override
    public Double call(T record) throws Exception {
      return function.call(record);
    }
  }

  public record ToDoubles<T>(DoubleFlatMapFunction<T> function)
      implements FlatMapFunction<T, Double> {
    @Override
    public Iterator<Double> call(T record) throws Exception {
      return function.call(record);
    }
  }

  public record ToPairs<T, K, V>(PairFlatMapFunction<T, K, V> function)
      implements FlatMapFunction<T, Tuple2<K, V>> {
    @Override
    public Iterator<Tuple2<K, V>> call(T record) throws Exception {
      return function.call(record);
    }
  }

  public record WithoutIndex<T, R>(FlatMapFunction<Iterator<T>, R> function)
      implements Function2<Integer, Iterator<T>, Iterator<R>> {
    @Override
    public Iterator<R> call(Integer partition, Iterator<T> records) throws Exception {
      return function.call(records);
    }
  }

  public record OfTwo<T, U, R>(FlatMapFunction2<Iterator<T>, Iterator<U>, R> function)
      implements ZipNode.Zipper<R> {
    @Override
    public Iterator<R> call(Integer partition, List<Iterator<Object>> inputs) throws Exception {
      return function.call(Unchecked.cast(inputs.get(0)), Unchecked.cast(inputs.get(1)));
    }
  }
}
