package org.apache.spark.rdd;

import dev.heddle.dataflow.operator.ZipNode;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaIterators;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.PartitionEvaluatorFactory;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.VoidFunction;
import scala.Function1;
import scala.Function3;
import scala.Function4;
import scala.PartialFunction;
import scala.math.Numeric;
import scala.math.Ordering;

/** The rarer of a Scala program's functions, in the forms that the operators call. */
final class ScalaSteps {
  private ScalaSteps() {}

  private static <T> scala.collection.Iterator<T> input(
      List<Iterator<Object>> inputs, int position) {
    return Unchecked.cast(ScalaIterators.toScala(inputs.get(position)));
  }

  record Defined<T>(PartialFunction<T, ?> function) implements Function<T, Boolean> {
    @Override
    public Boolean call(T record) {
      return function.isDefinedAt(record);
    }
  }

  record PartitionEffect<T>(Function1<scala.collection.Iterator<T>, ?> function)
      implements VoidFunction<Iterator<T>> {
    @Override
    public void call(Iterator<T> records) {
      function.apply(ScalaIterators.toScala(records));
    }
  }

  /** An ordering's own {@code max} and {@code min} need not follow its {@code compare}. */
  record Extreme<T>(Ordering<T> order, boolean greatest) implements Function2<T, T, T> {
    @Override
    public T call(T first, T second) {
      return greatest ? order.max(first, second) : order.min(first, second);
    }
  }

  record ToDouble<T>(Numeric<T> numeric) implements Function<T, Object> {
    @Override
    public Object call(T value) {
      return numeric.toDouble(value);
    }
  }

  record Evaluation<T, R>(PartitionEvaluatorFactory<T, R> factory) implements ZipNode.Zipper<R> {
    @Override
    public Iterator<R> call(Integer partition, List<Iterator<Object>> inputs) {
      List<scala.collection.Iterator<T>> views = new ArrayList<>();
      for (int position = 0; position < inputs.size(); position++) {
        views.add(input(inputs, position));
      }
      return ScalaIterators.toJava(
          factory.createEvaluator().eval(partition, ScalaCollections.list(views)));
    }

    Function2<Integer, Iterator<T>, Iterator<R>> ofOne() {
      return (partition, records) ->
          call(partition, List.of(Unchecked.<Iterator<Object>>cast(records)));
    }
  }

  record Zip2<A, B, R>(
      scala.Function2<
              scala.collection.Iterator<A>,
              scala.collection.Iterator<B>,
              scala.collection.Iterator<R>>
          function)
      implements ZipNode.Zipper<R> {
    @Override
    public Iterator<R> call(Integer partition, List<Iterator<Object>> inputs) {
      return ScalaIterators.toJava(function.apply(input(inputs, 0), input(inputs, 1)));
    }
  }

  record Zip3<A, B, C, R>(
      Function3<
              scala.collection.Iterator<A>,
              scala.collection.Iterator<B>,
              scala.collection.Iterator<C>,
              scala.collection.Iterator<R>>
          function)
      implements ZipNode.Zipper<R> {
    @Override
    public Iterator<R> call(Integer partition, List<Iterator<Object>> inputs) {
      return ScalaIterators.toJava(
          function.apply(input(inputs, 0), input(inputs, 1), input(inputs, 2)));
    }
  }

  record Zip4<A, B, C, D, R>(
      Function4<
              scala.collection.Iterator<A>,
              scala.collection.Iterator<B>,
              scala.collection.Iterator<C>,
              scala.collection.Iterator<D>,
              scala.collection.Iterator<R>>
          function)
      implements ZipNode.Zipper<R> {
    @Override
    public Iterator<R> call(Integer partition, List<Iterator<Object>> inputs) {
      return ScalaIterators.toJava(
          function.apply(input(inputs, 0), input(inputs, 1), input(inputs, 2), input(inputs, 3)));
    }
  }
}
