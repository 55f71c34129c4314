package org.apache.spark.rdd;

import dev.heddle.dataflow.hadoop.NewApiInputNode;
import dev.heddle.dataflow.hadoop.WithSplitNode;
import java.util.Iterator;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** The pairs of a {@code mapreduce} input format. */
public class NewHadoopRDD<K, V> extends RDD<Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;

  private final NewApiInputNode<K, V> input;

  public NewHadoopRDD(SparkContext context, NewApiInputNode<K, V> input) {
    super(context, input);
    this.input = input;
  }

  public <R> RDD<R> mapWithSplit(
      Function2<InputSplit, Iterator<Tuple2<K, V>>, Iterator<R>> function) {
    return derive(new WithSplitNode<>(input, checked(function)));
  }
}
