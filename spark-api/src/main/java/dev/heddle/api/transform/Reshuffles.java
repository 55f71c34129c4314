package dev.heddle.api.transform;

import dev.heddle.api.context.Arguments;
import dev.heddle.api.lineage.Bundles;
import dev.heddle.api.lineage.Dialect;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.lineage.Step;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.dataflow.operator.CoalesceNode;
import dev.heddle.dataflow.operator.PairFunctions;
import dev.heddle.dataflow.operator.RoundRobin;
import dev.heddle.dataflow.operator.SetOperators;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.PartitionCoalescer;
import org.apache.spark.rdd.PartitionGroup;
import org.apache.spark.rdd.RDD;
import org.apache.spark.util.collection.CompactBuffer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The transformations that move or compare whole records. Each shows the RDDs that Spark builds it
 * from, and has one operator that does their work.
 */
public final class Reshuffles {
  private Reshuffles() {}

  /** Without a coalescer, neighbours are joined. */
  public static <T> RDD<T> coalesce(
      RDD<T> input, int partitions, boolean shuffle, @Nullable PartitionCoalescer coalescer) {
    Arguments.require(
        partitions > 0, "Number of partitions (" + partitions + ") must be positive.");
    if (!shuffle) {
      return bundle(input, partitions, coalescer);
    }
    RDD<Tuple2<Integer, T>> dealt =
        Records.mapWithIndex(input, new Dealing<>(partitions), false, Recipe.pairTag());
    RDD<Tuple2<Integer, T>> shown =
        bundle(Pairs.partition(dealt, new HashPartitioner(partitions)), partitions, coalescer);
    return coalescer != null
        ? Pairs.values(shown, input.elementClassTag())
        : Recipe.fused(
            shown,
            List.of(input),
            input.elementClassTag(),
            () -> RoundRobin.repartition(input.node(), partitions));
  }

  private static <T> RDD<T> bundle(RDD<T> input, int most, @Nullable PartitionCoalescer coalescer) {
    Bundles<T> dependency =
        new Bundles<>(
            input,
            () ->
                coalescer == null
                    ? CoalesceNode.runs(input.getNumPartitions(), most)
                    : bundles(coalescer.coalesce(most, input))) {};
    return new Step.CoalescedRDD<>(
        Recipe.of(List.of(dependency), input.elementClassTag(), dependency::newOperator));
  }

  private static List<CoalesceNode.Bundle> bundles(PartitionGroup[] groups) {
    List<CoalesceNode.Bundle> bundles = new ArrayList<>();
    for (PartitionGroup group : groups) {
      bundles.add(
          new CoalesceNode.Bundle(
              ScalaCollections.toJava(group.partitions()).stream()
                  .mapToInt(Partition::index)
                  .toArray(),
              group.prefLoc().isEmpty() ? List.of() : List.of(group.prefLoc().get())));
    }
    return bundles;
  }

  private record Dealing<T>(int partitions)
      implements Function2<Integer, Iterator<T>, Iterator<Tuple2<Integer, T>>> {
    @Override
    public Iterator<Tuple2<Integer, T>> call(Integer partition, Iterator<T> records) {
      int[] position = {RoundRobin.start(partition, partitions)};
      return new MappingIterator<>(records, record -> new Tuple2<>(++position[0], record));
    }
  }

  /** Whether a partitioner has put equal pairs together already. */
  public static boolean isDistinctInPlace(RDD<?> input, int partitions) {
    return input.node().partitioner() != null && input.getNumPartitions() == partitions;
  }

  public static <T> RDD<T> distinct(RDD<T> input, int partitions) {
    RDD<?> shown =
        isDistinctInPlace(input, partitions)
            ? input
            : Pairs.reduce(
                marked(input), new HashPartitioner(partitions), new SetOperators.Either<>());
    return Recipe.fused(
        shown,
        List.of(input),
        input.elementClassTag(),
        () -> SetOperators.distinct(input.node(), partitions));
  }

  public static <T> RDD<T> intersection(RDD<T> left, RDD<T> right, Partitioner partitioner) {
    RDD<Tuple2<T, Tuple2<CompactBuffer<?>, CompactBuffer<?>>>> sides =
        Pairs.cogroup(Dialect.SCALA, partitioner, marked(left), marked(right));
    return Recipe.fused(
        Records.filter(sides, new OnBothSides<>()),
        List.of(left, right),
        left.elementClassTag(),
        () -> SetOperators.intersection(left.node(), right.node(), partitioner));
  }

  private record OnBothSides<T>()
      implements Function<Tuple2<T, Tuple2<CompactBuffer<?>, CompactBuffer<?>>>, Boolean> {
    @Override
    public Boolean call(Tuple2<T, Tuple2<CompactBuffer<?>, CompactBuffer<?>>> row) {
      return !row._2()._1().isEmpty() && !row._2()._2().isEmpty();
    }
  }

  public static <T> RDD<T> subtract(RDD<T> left, RDD<T> right, Partitioner partitioner) {
    Partitioner placement = SetOperators.forRecords(left.node(), partitioner);
    return Recipe.fused(
        Pairs.subtractByKey(marked(left), marked(right), placement),
        List.of(left, right),
        left.elementClassTag(),
        () -> SetOperators.subtract(left.node(), right.node(), partitioner));
  }

  private static <T> RDD<Tuple2<T, Object>> marked(RDD<T> input) {
    return Records.map(
        input, new PairFunctions.WithValue<>(Unchecked.cast(null)), Recipe.pairTag());
  }
}
