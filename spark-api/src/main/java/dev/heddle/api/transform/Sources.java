package dev.heddle.api.transform;

import dev.heddle.api.context.Arguments;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.lineage.Step;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.RangeNode;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import scala.collection.immutable.NumericRange;
import scala.collection.immutable.Range;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** The datasets that come from the driver's own collections. */
public final class Sources {
  private Sources() {}

  public static <T> RDD<T> sliced(
      SparkContext context, int slices, ClassTag<T> tag, Supplier<Node<T>> operator) {
    context.running();
    return new Step.ParallelCollectionRDD<>(
        Recipe.source(
            context,
            tag,
            () -> {
              if (slices < 1) {
                throw new IllegalArgumentException("Positive number of partitions required");
              }
              return operator.get();
            }));
  }

  /** The list is copied now, but its records only when a job runs. */
  public static <T> RDD<T> list(
      SparkContext context, List<T> records, int slices, ClassTag<T> tag) {
    Node<T> copy = new CollectionNode<>(records, slices);
    return sliced(context, slices, tag, () -> copy);
  }

  public static <T> RDD<T> sequence(
      SparkContext context, Seq<T> records, int slices, ClassTag<T> tag) {
    return sliced(
        context,
        slices,
        tag,
        () -> {
          Object given = records;
          if (given instanceof Range range) {
            return new RangeNode<>(range.start(), range.step(), range.length(), slices, false);
          }
          if (given instanceof NumericRange<?> range && range.start() instanceof Long start) {
            return new RangeNode<>(start, (Long) range.step(), range.length(), slices, true);
          }
          return new CollectionNode<>(ScalaCollections.toJava(records), slices, List.of());
        });
  }

  public static RDD<Object> range(
      SparkContext context, long start, long end, long step, int slices) {
    Arguments.require(step != 0, "step cannot be 0");
    RDD<Object> shown =
        sliced(
            context,
            slices,
            ScalaCollections.tag(int.class),
            () -> new RangeNode<>(0, 1, slices, slices, false));
    return Recipe.fused(
        shown,
        List.of(shown),
        ScalaCollections.tag(long.class),
        () -> new RangeNode<>(start, step, RangeNode.count(start, end, step), slices, true));
  }
}
