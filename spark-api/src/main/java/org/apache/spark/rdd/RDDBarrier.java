package org.apache.spark.rdd;

import dev.heddle.api.transform.Records;
import dev.heddle.dataflow.operator.BarrierNode;
import java.io.Serializable;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function2;
import scala.Function1;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Makes a stage whose tasks all start together, and can wait for each other. */
public class RDDBarrier<T> {
  private final RDD<T> input;

  RDDBarrier(RDD<T> input) {
    this.input = input;
  }

  public <S> RDD<S> mapPartitions(
      Function1<scala.collection.Iterator<T>, scala.collection.Iterator<S>> function,
      boolean keepsPartitioner,
      ClassTag<S> tag) {
    return mapPartitionsWithIndex(new WithoutIndex<>(function), keepsPartitioner, tag);
  }

  public <S> RDD<S> mapPartitionsWithIndex(
      scala.Function2<Object, scala.collection.Iterator<T>, scala.collection.Iterator<S>> function,
      boolean keepsPartitioner,
      ClassTag<S> tag) {
    return input.derive(
        new BarrierNode<>(
            Records.mapWithIndex(input, new FromScala<>(function), keepsPartitioner).node()));
  }

  private record WithoutIndex<T, R>(Function1<T, R> function)
      implements scala.Function2<Object, T, R>, Serializable {
    @Override
    public R apply(Object partition, T records) {
      return function.apply(records);
    }
  }

  private record FromScala<T, S>(
      scala.Function2<Object, scala.collection.Iterator<T>, scala.collection.Iterator<S>> function)
      implements Function2<Integer, Iterator<T>, Iterator<S>> {
    @Override
    public Iterator<S> call(Integer partition, Iterator<T> records) {
      return CollectionConverters.asJava(
          function.apply(partition, CollectionConverters.asScala(records)));
    }
  }
}
