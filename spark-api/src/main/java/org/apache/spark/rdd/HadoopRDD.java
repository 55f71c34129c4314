package org.apache.spark.rdd;

import dev.heddle.api.lineage.BuiltInRDD;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.dataflow.hadoop.OldApiInputNode;
import dev.heddle.dataflow.hadoop.WithSplitNode;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** The pairs of a {@code mapred} input format. */
public class HadoopRDD<K, V> extends BuiltInRDD<Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;

  private final transient Supplier<OldApiInputNode<K, V>> input;

  public HadoopRDD(SparkContext context, Supplier<OldApiInputNode<K, V>> input) {
    super(context, List.of(), Recipe.pairTag());
    this.input = input;
  }

  @Override
  protected Node<Tuple2<K, V>> newOperator() {
    return input.get();
  }

  public <R> RDD<R> mapWithSplit(
      Function2<InputSplit, Iterator<Tuple2<K, V>>, Iterator<R>> function) {
    application().checked(function);
    return Recipe.step(
        this,
        ScalaCollections.anyTag(),
        () -> new WithSplitNode<>((OldApiInputNode<K, V>) node(), function));
  }
}
