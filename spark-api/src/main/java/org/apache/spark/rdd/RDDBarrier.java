package org.apache.spark.rdd;

import dev.heddle.api.lineage.Recipe;
import dev.heddle.dataflow.operator.BarrierNode;
import dev.heddle.dataflow.operator.PartitionsNode;
import dev.heddle.types.bridge.ScalaFunctions;
import java.util.Iterator;
import org.apache.spark.PartitionEvaluatorFactory;
import org.apache.spark.api.java.function.Function2;
import scala.Function1;
import scala.reflect.ClassTag;

/** Makes a stage whose tasks all start together, and can wait for each other. */
public class RDDBarrier<T> {
  private final RDD<T> input;

  public RDDBarrier(RDD<T> input, ClassTag<T> tag) {
    this.input = input;
  }

  public <S> RDD<S> mapPartitions(
      Function1<scala.collection.Iterator<T>, scala.collection.Iterator<S>> function,
      boolean keepsPartitioner,
      ClassTag<S> tag) {
    return together(new ScalaFunctions.Partitions<>(function), keepsPartitioner, tag);
  }

  public boolean mapPartitions$default$2() {
    return false;
  }

  public <S> RDD<S> mapPartitionsWithIndex(
      scala.Function2<Object, scala.collection.Iterator<T>, scala.collection.Iterator<S>> function,
      boolean keepsPartitioner,
      ClassTag<S> tag) {
    return together(new ScalaFunctions.NumberedPartitions<>(function), keepsPartitioner, tag);
  }

  public boolean mapPartitionsWithIndex$default$2() {
    return false;
  }

  public <S> RDD<S> mapPartitionsWithEvaluator(
      PartitionEvaluatorFactory<T, S> factory, ClassTag<S> tag) {
    return together(new ScalaSteps.Evaluation<>(factory).ofOne(), false, tag);
  }

  private <S> RDD<S> together(
      Function2<Integer, Iterator<T>, Iterator<S>> function,
      boolean keepsPartitioner,
      ClassTag<S> tag) {
    input.application().checked(function);
    return Recipe.step(
        input,
        tag,
        () -> new BarrierNode<>(new PartitionsNode<>(input.node(), function, keepsPartitioner)));
  }
}
