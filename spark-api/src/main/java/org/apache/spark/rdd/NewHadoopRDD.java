package org.apache.spark.rdd;

import dev.heddle.api.lineage.BuiltInRDD;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.dataflow.hadoop.NewApiInputNode;
import dev.heddle.dataflow.hadoop.WithSplitNode;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** The pairs of a {@code mapreduce} input format. */
public class NewHadoopRDD<K, V> extends BuiltInRDD<Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;

  private final transient Supplier<NewApiInputNode<K, V>> input;

  public NewHadoopRDD(SparkContext context, Supplier<NewApiInputNode<K, V>> input) {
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
        () -> new WithSplitNode<>((NewApiInputNode<K, V>) node(), function));
  }
}
