package dev.heddle.types.bridge;

import java.util.Iterator;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.VoidFunction;
import scala.Function1;
import scala.collection.IterableOnce;

/** A Scala program's functions, in the forms that the operators call. */
public final class ScalaFunctions {
  private ScalaFunctions() {}

  public record Unary<T, R>(Function1<T, R> function) implements Function<T, R> {
    @Override
    public R call(T value) {
      return function.apply(value);
    }
  }

  public record Binary<A, B, R>(scala.Function2<A, B, R> function) implements Function2<A, B, R> {
    @Override
    public R call(A first, B second) {
      return function.apply(first, second);
    }
  }

  public record Test<T>(Function1<T, Object> function) implements Function<T, Boolean> {
    @Override
    public Boolean call(T value) {
      return (Boolean) function.apply(value);
    }
  }

  public record Effect<T>(Function1<T, ?> function) implements VoidFunction<T> {
    @Override
    public void call(T value) {
      function.apply(value);
    }
  }

  public record Flattening<T, R>(Function1<T, IterableOnce<R>> function)
      implements FlatMapFunction<T, R> {
    @Override
    public Iterator<R> call(T value) {
      return ScalaIterators.over(function.apply(value));
    }
  }

  public record Partitions<T, R>(
      Function1<scala.collection.Iterator<T>, scala.collection.Iterator<R>> function)
      implements Function2<Integer, Iterator<T>, Iterator<R>> {
    @Override
    public Iterator<R> call(Integer partition, Iterator<T> records) {
      return ScalaIterators.toJava(function.apply(ScalaIterators.toScala(records)));
    }
  }

  public record NumberedPartitions<T, R>(
      scala.Function2<Object, scala.collection.Iterator<T>, scala.collection.Iterator<R>> function)
      implements Function2<Integer, Iterator<T>, Iterator<R>> {
    @Override
    public Iterator<R> call(Integer partition, Iterator<T> records) {
      return ScalaIterators.toJava(function.apply(partition, ScalaIterators.toScala(records)));
    }
  }
}
