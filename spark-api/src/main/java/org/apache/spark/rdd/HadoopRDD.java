package org.apache.spark.rdd;

import dev.heddle.dataflow.hadoop.OldApiInputNode;
import dev.heddle.dataflow.hadoop.WithSplitNode;
import java.util.Iterator;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** The pairs of a {@code mapred} input format. */
public class HadoopRDD<K, V> extends RDD<Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;

  private final OldApiInputNode<K, V> input;

  public HadoopRDD(SparkContext context, OldApiInputNode<K, V> input) {
    super(context, input);
    this.input = input;
  }

  public <R> RDD<R> mapWithSplit(
      Function2<InputSplit, Iterator<Tuple2<K, V>>, Iterator<R>> function) {
    return derive(new WithSplitNode<>(input, checked(function)));
  }
}
