package dev.heddle.api.action;

import dev.heddle.api.context.Arguments;
import dev.heddle.api.transform.Pairs;
import dev.heddle.api.transform.Partitioners;
import dev.heddle.api.transform.Records;
import dev.heddle.dataflow.action.Accumulation;
import dev.heddle.dataflow.action.Count;
import dev.heddle.dataflow.action.DistinctCount;
import dev.heddle.dataflow.action.Fold;
import dev.heddle.dataflow.action.Numbers;
import dev.heddle.dataflow.action.Reduce;
import dev.heddle.dataflow.action.ReduceByKey;
import dev.heddle.dataflow.action.Visit;
import dev.heddle.dataflow.action.ZeroValue;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.operator.PairFunctions;
import dev.heddle.dataflow.task.Codecs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/** The actions that merge records. Partitions are merged in the order in which they finish. */
public final class Aggregation {
  private Aggregation() {}

  /** Runs an action on every partition, and folds the results into {@code start}. */
  static <T, R> R merge(
      RDD<T> input, PartitionAction<T, R> action, R start, Function2<R, R, R> merge) {
    Accumulation<R, R> total = new Accumulation<>(start, merge);
    input.application().run(input.node(), action, (index, part) -> total.accept(part));
    return total.result();
  }

  public static <T> void foreach(RDD<T> input, VoidFunction<T> function) {
    input.application().results(input.node(), new Visit.Each<>(function));
  }

  public static <T> void foreachPartition(RDD<T> input, VoidFunction<Iterator<T>> function) {
    input.application().results(input.node(), new Visit.Whole<>(function));
  }

  public static <T> long count(RDD<T> input) {
    return merge(input, new Count<>(), 0L, new Numbers.AddLongs());
  }

  public static <T> T reduce(RDD<T> input, Function2<T, T, T> merge) {
    return Retrieval.only(
        merge(input, new Reduce<>(merge), List.of(), new Reduce.Partials<>(merge)));
  }

  /** The zero value starts each partition, and the merge on the driver too. */
  public static <T> T fold(RDD<T> input, T zero, Function2<T, T, T> merge) {
    Codecs codecs = input.application().driver().codecs();
    ZeroValue<T> start = forPartitions(input, zero);
    return merge(
        input, new Fold<>(start, merge), start.copy(codecs.closures(), codecs.records()), merge);
  }

  /**
   * Unlike in {@link #fold}, Spark copies the zero for the driver's merge by the records'
   * serializer.
   */
  public static <T, R> R aggregate(
      RDD<T> input, R zero, Function2<R, T, R> add, Function2<R, R, R> merge) {
    Codecs codecs = input.application().driver().codecs();
    R start = ZeroValue.asRecord(zero, codecs.records()).copy(codecs.closures(), codecs.records());
    return merge(input, new Fold<>(forPartitions(input, zero), add), start, merge);
  }

  private static <R> ZeroValue<R> forPartitions(RDD<?> input, R zero) {
    Codecs codecs = input.application().driver().codecs();
    return ZeroValue.asClosure(zero, codecs.closures(), codecs.records());
  }

  public static <T> T treeReduce(RDD<T> input, Function2<T, T, T> merge, int depth) {
    input.application().datasets().skipIds(1);
    RDD<List<T>> partials = Records.summarize(input, new Reduce<>(merge));
    return Retrieval.only(
        mergeInTree(partials, new ArrayList<>(), new Reduce.Partials<>(merge), depth, false));
  }

  public static <T, R> R treeAggregate(
      RDD<T> input,
      R zero,
      Function2<R, T, R> add,
      Function2<R, R, R> merge,
      int depth,
      boolean finishOnExecutor) {
    RDD<R> partials = Records.summarize(input, new Fold<>(forPartitions(input, zero), add));
    return mergeInTree(partials, zero, merge, depth, finishOnExecutor);
  }

  /** Adds levels for as long as each reduces the number of merges that run in sequence. */
  private static <R> R mergeInTree(
      RDD<R> leaves, R zero, Function2<R, R, R> merge, int depth, boolean finishOnExecutor) {
    Arguments.require(
        depth >= 1, "Depth must be greater than or equal to 1 but got " + depth + ".");
    RDD<R> level = leaves;
    int width = leaves.getNumPartitions();
    int fanIn = Math.max(2, (int) Math.ceil(Math.pow(width, 1.0 / depth)));
    while (width > fanIn + Math.ceil((double) width / fanIn)) {
      width /= fanIn;
      level = narrow(level, width, zero, merge);
    }
    return fold(finishOnExecutor && width > 1 ? narrow(level, 1, zero, merge) : level, zero, merge);
  }

  private static <R> RDD<R> narrow(RDD<R> level, int width, R zero, Function2<R, R, R> merge) {
    RDD<Tuple2<Integer, R>> keyed =
        Records.mapWithIndex(level, new PairFunctions.KeyedByPartition<>(width), false);
    return Pairs.values(Pairs.aggregate(keyed, new HashPartitioner(width), zero, merge, merge));
  }

  public static <T> Map<T, Long> countByValue(RDD<T> input) {
    input.application().datasets().skipIds(1);
    return ResultMap.ofCounts(counts(input));
  }

  public static <K, V> Map<K, Long> countByKey(RDD<Tuple2<K, V>> pairs) {
    return ResultMap.ofCounts(sums(Pairs.mapValues(pairs, value -> 1L)));
  }

  private static <K> List<Tuple2<K, Long>> sums(RDD<Tuple2<K, Long>> ones) {
    return Retrieval.collect(Pairs.reduce(ones, Partitioners.choose(ones), new Numbers.AddLongs()));
  }

  /** A pair for each distinct record, by Java's equality. */
  public static <T> List<Tuple2<T, Long>> counts(RDD<T> input) {
    return sums(Records.map(input, new PairFunctions.WithValue<>(1L)));
  }

  /** Unlike the other actions' maps, this one compares keys by Java's equality, as on Spark. */
  public static <K, V> Map<K, V> reduceByKey(RDD<Tuple2<K, V>> pairs, Function2<V, V, V> merge) {
    pairs.application().datasets().skipIds(1);
    ReduceByKey<K, V> action = new ReduceByKey<>(merge);
    Map<K, V> merged = new HashMap<>();
    pairs.application().run(pairs.node(), action, (index, part) -> action.addAll(merged, part));
    return merged;
  }

  public static <T> long countDistinct(RDD<T> input, DistinctCount<T> action) {
    return merge(input, action, action.empty(), new DistinctCount.Merge()).cardinality();
  }
}
