package dev.heddle.api.transform;

import dev.heddle.api.context.Application;
import dev.heddle.api.context.Arguments;
import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.dataflow.action.Count;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.lineage.PinnedNode;
import dev.heddle.dataflow.operator.ActionNode;
import dev.heddle.dataflow.operator.Adapters;
import dev.heddle.dataflow.operator.AlignedUnionNode;
import dev.heddle.dataflow.operator.CartesianNode;
import dev.heddle.dataflow.operator.CoalesceNode;
import dev.heddle.dataflow.operator.FilterNode;
import dev.heddle.dataflow.operator.FlatMapNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.operator.NumberingNode;
import dev.heddle.dataflow.operator.PairFunctions;
import dev.heddle.dataflow.operator.PartitionsNode;
import dev.heddle.dataflow.operator.PipeNode;
import dev.heddle.dataflow.operator.RoundRobin;
import dev.heddle.dataflow.operator.SetOperators;
import dev.heddle.dataflow.operator.ZipNode;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.FlatMapFunction2;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/** The transformations of any dataset. */
public final class Records {
  private static final int PIPE_BUFFER = 8192;

  private Records() {}

  public static <T, R> RDD<R> map(RDD<T> input, Function<T, R> function) {
    return input.derive(MapNode.of(input.node(), input.checked(function)));
  }

  public static <T, K, V> RDD<Tuple2<K, V>> mapToPair(
      RDD<T> input, PairFunction<T, K, V> function) {
    return input.derive(MapNode.toPairs(input.node(), input.checked(function)));
  }

  public static <T, R> RDD<R> flatMap(RDD<T> input, FlatMapFunction<T, R> function) {
    return input.derive(FlatMapNode.of(input.node(), input.checked(function)));
  }

  public static <T> RDD<T> filter(RDD<T> input, Function<T, Boolean> test) {
    return input.derive(new FilterNode<>(input.node(), input.checked(test)));
  }

  public static <T, R> RDD<R> mapPartitions(
      RDD<T> input, FlatMapFunction<Iterator<T>, R> function, boolean keepsPartitioner) {
    return mapWithIndex(input, new Adapters.WithoutIndex<>(function), keepsPartitioner);
  }

  public static <T, R> RDD<R> mapWithIndex(
      RDD<T> input,
      Function2<Integer, Iterator<T>, Iterator<R>> function,
      boolean keepsPartitioner) {
    return input.derive(
        new PartitionsNode<>(input.node(), input.checked(function), keepsPartitioner));
  }

  /** The same records, for an operation whose jobs must all see the same, or else fail. */
  public static <T> RDD<T> pinned(RDD<T> input) {
    return input.derive(PinnedNode.of(input.node()));
  }

  /** One record a partition. */
  public static <T, R> RDD<R> summarize(RDD<T> input, PartitionAction<T, R> action) {
    return input.derive(new ActionNode<>(input.node(), action));
  }

  public static <T, K> RDD<Tuple2<K, T>> keyBy(RDD<T> input, Function<T, K> key) {
    return map(input, new PairFunctions.KeyedBy<>(key));
  }

  public static <T, K> RDD<Tuple2<K, Iterable<T>>> groupBy(
      RDD<T> input, Function<T, K> key, Partitioner partitioner) {
    return Pairs.group(keyBy(input, key), partitioner);
  }

  public static <T, K> RDD<T> sortBy(
      RDD<T> input, Function<T, K> key, boolean ascending, int partitions) {
    return Pairs.values(Pairs.sort(keyBy(input, key), null, ascending, partitions));
  }

  public static <T> RDD<T> coalesce(RDD<T> input, int partitions, boolean shuffle) {
    Arguments.require(
        partitions > 0, "Number of partitions (" + partitions + ") must be positive.");
    return input.derive(
        shuffle
            ? RoundRobin.repartition(input.node(), partitions)
            : CoalesceNode.into(input.node(), partitions));
  }

  public static <T> RDD<T> union(List<RDD<T>> inputs) {
    Arguments.require(!inputs.isEmpty(), "Union called on no RDDs");
    List<Node<T>> nodes = new ArrayList<>();
    for (RDD<T> input : inputs) {
      nodes.add(input.node());
    }
    return inputs.get(0).derive(AlignedUnionNode.ifPossible(nodes));
  }

  public static <T> RDD<T> distinct(RDD<T> input, int partitions) {
    return input.derive(SetOperators.distinct(input.node(), partitions));
  }

  /** The inputs' partitioners place pairs by key, so they are of no use here. */
  public static <T> RDD<T> intersection(RDD<T> left, RDD<T> right) {
    int most = Math.max(left.getNumPartitions(), right.getNumPartitions());
    int partitions =
        left.application().settings().find(DataSettings.DEFAULT_PARALLELISM).orElse(most);
    return left.derive(
        SetOperators.intersection(left.node(), right.node(), new HashPartitioner(partitions)));
  }

  public static <T> RDD<T> subtract(RDD<T> left, RDD<T> right, Partitioner partitioner) {
    return left.derive(SetOperators.subtract(left.node(), right.node(), partitioner));
  }

  public static <T, U> RDD<Tuple2<T, U>> cartesian(RDD<T> left, RDD<U> right) {
    return left.derive(new CartesianNode<>(left.node(), right.node()));
  }

  public static <T, U> RDD<Tuple2<T, U>> zip(RDD<T> left, RDD<U> right) {
    return left.derive(ZipNode.pairs(left.node(), right.node()));
  }

  public static <T, U, R> RDD<R> zipPartitions(
      RDD<T> left, RDD<U> right, FlatMapFunction2<Iterator<T>, Iterator<U>, R> function) {
    return left.derive(new ZipNode<>(left.node(), right.node(), left.checked(function)));
  }

  /** Counts all partitions but the last, at once. */
  public static <T> RDD<Tuple2<T, Long>> zipWithIndex(RDD<T> input) {
    Node<?> counted =
        PinnedNode.of(
            NumberingNode.toCount(input.node(), input.application().checkpoints()::isMarked));
    long[] starts = new long[input.getNumPartitions()];
    if (starts.length > 1) {
      List<Long> sizes =
          input
              .application()
              .results(counted, Application.range(0, starts.length - 1), new Count<>());
      for (int partition = 1; partition < starts.length; partition++) {
        starts[partition] = starts[partition - 1] + sizes.get(partition - 1);
      }
    }
    return input.derive(NumberingNode.consecutive(input.node(), counted, starts));
  }

  public static <T> RDD<Tuple2<T, Long>> zipWithUniqueId(RDD<T> rows) {
    return rows.derive(NumberingNode.interleaved(PinnedNode.of(rows.node())));
  }

  public static <T> RDD<String> pipe(
      RDD<T> input, List<String> command, Map<String, String> environment) {
    return pipe(input, command, environment, false, PIPE_BUFFER, Charset.defaultCharset().name());
  }

  public static <T> RDD<String> pipe(
      RDD<T> input,
      List<String> command,
      Map<String, String> environment,
      boolean ownDirectory,
      int bufferSize,
      String encoding) {
    Arguments.require(!command.isEmpty(), "pipe needs a command");
    return input.derive(
        new PipeNode<>(
            input.node(),
            new PipeNode.Command(
                new ArrayList<>(command),
                new HashMap<>(environment),
                ownDirectory,
                bufferSize,
                Charset.forName(encoding).name())));
  }
}
