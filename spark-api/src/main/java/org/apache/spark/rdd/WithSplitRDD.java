package org.apache.spark.rdd;

import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import scala.Function2;
import scala.Option;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/**
 * Each partition as a function of an input's partition and of its split. The subclasses have
 * Spark's names, since programs print those.
 */
abstract class WithSplitRDD<S, K, V, R> extends RDD<R> {
  private static final long serialVersionUID = 1L;

  private final FormatRDD<S, K, V> input;
  private final Function2<S, Iterator<Tuple2<K, V>>, Iterator<R>> function;
  private final transient Option<Partitioner> partitioner;

  WithSplitRDD(
      FormatRDD<S, K, V> input,
      Function2<S, Iterator<Tuple2<K, V>>, Iterator<R>> function,
      boolean keepsPartitioner,
      ClassTag<R> tag) {
    super(input, tag);
    this.input = input;
    this.function = function;
    this.partitioner = keepsPartitioner ? input.partitioner() : Option.empty();
  }

  @Override
  public Option<Partitioner> partitioner() {
    return partitioner;
  }

  @Override
  public Partition[] getPartitions() {
    return input.partitions();
  }

  @Override
  public Iterator<R> compute(Partition partition, TaskContext task) {
    return function.apply(input.splitOf(partition), input.iterator(partition, task));
  }

  static final class HadoopMapPartitionsWithSplitRDD<S, K, V, R> extends WithSplitRDD<S, K, V, R> {
    private static final long serialVersionUID = 1L;

    HadoopMapPartitionsWithSplitRDD(
        FormatRDD<S, K, V> input,
        Function2<S, Iterator<Tuple2<K, V>>, Iterator<R>> function,
        boolean keepsPartitioner,
        ClassTag<R> tag) {
      super(input, function, keepsPartitioner, tag);
    }
  }

  static final class NewHadoopMapPartitionsWithSplitRDD<S, K, V, R>
      extends WithSplitRDD<S, K, V, R> {
    private static final long serialVersionUID = 1L;

    NewHadoopMapPartitionsWithSplitRDD(
        FormatRDD<S, K, V> input,
        Function2<S, Iterator<Tuple2<K, V>>, Iterator<R>> function,
        boolean keepsPartitioner,
        ClassTag<R> tag) {
      super(input, function, keepsPartitioner, tag);
    }
  }
}
