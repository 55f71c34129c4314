package dev.heddle.api.lineage;

import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.Dependency;
import org.apache.spark.OneToOneDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;
import scala.reflect.ClassTag;

/**
 * What a {@link Step} is made from.
 *
 * @param dependencies those that Spark's RDD has
 * @param inputs the RDDs whose nodes the operator reads. They lie further back than the
 *     dependencies where one operator does the work of several of Spark's RDDs.
 */
public record Recipe<T>(
    SparkContext context,
    ClassTag<T> tag,
    List<Dependency<?>> dependencies,
    List<RDD<?>> inputs,
    Supplier<Node<T>> operator) {

  public static <T> Recipe<T> source(
      SparkContext context, ClassTag<T> tag, Supplier<Node<T>> operator) {
    return new Recipe<>(context, tag, List.of(), List.of(), operator);
  }

  /** Each partition depends on the same partition of each parent. */
  public static <T> Recipe<T> oneToOne(
      List<RDD<?>> parents, ClassTag<T> tag, Supplier<Node<T>> operator) {
    List<Dependency<?>> dependencies = new ArrayList<>(parents.size());
    for (RDD<?> parent : parents) {
      dependencies.add(new OneToOneDependency<>(parent));
    }
    return new Recipe<>(parents.get(0).context(), tag, dependencies, parents, operator);
  }

  public static <T> Recipe<T> of(
      List<Dependency<?>> dependencies, ClassTag<T> tag, Supplier<Node<T>> operator) {
    List<RDD<?>> parents = new ArrayList<>(dependencies.size());
    for (Dependency<?> dependency : dependencies) {
      parents.add(dependency.rdd());
    }
    return new Recipe<>(parents.get(0).context(), tag, dependencies, parents, operator);
  }

  /** The commonest step: each partition is made from the same one of a parent. */
  public static <T> RDD<T> step(RDD<?> parent, ClassTag<T> tag, Supplier<Node<T>> operator) {
    return fused(parent, List.of(parent), tag, operator);
  }

  /** A step whose operator skips the parent that it shows, and reads the given inputs. */
  public static <T> RDD<T> fused(
      RDD<?> parent, List<RDD<?>> inputs, ClassTag<T> tag, Supplier<Node<T>> operator) {
    return new Step.MapPartitionsRDD<>(
        new Recipe<>(
            parent.context(), tag, List.of(new OneToOneDependency<>(parent)), inputs, operator));
  }

  public static <K, V> ClassTag<Tuple2<K, V>> pairTag() {
    return ScalaCollections.tag(Tuple2.class);
  }
}
