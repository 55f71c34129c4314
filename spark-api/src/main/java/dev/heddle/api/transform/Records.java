package dev.heddle.api.transform;

import dev.heddle.api.context.Application;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.lineage.Step;
import dev.heddle.dataflow.action.Collect;
import dev.heddle.dataflow.action.Count;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.lineage.PinnedNode;
import dev.heddle.dataflow.operator.ActionNode;
import dev.heddle.dataflow.operator.Adapters;
import dev.heddle.dataflow.operator.AlignedUnionNode;
import dev.heddle.dataflow.operator.CartesianNode;
import dev.heddle.dataflow.operator.FilterNode;
import dev.heddle.dataflow.operator.FlatMapNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.operator.NumberingNode;
import dev.heddle.dataflow.operator.PairFunctions;
import dev.heddle.dataflow.operator.PartitionsNode;
import dev.heddle.dataflow.operator.ZipNode;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaRelease;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.UnionRDD;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** The transformations of any dataset that need no shuffle. Without a tag, records are objects. */
public final class Records {
  private Records() {}

  public static <T, R> RDD<R> map(RDD<T> input, Function<T, R> function) {
    return map(input, function, ScalaCollections.anyTag());
  }

  public static <T, R> RDD<R> map(RDD<T> input, Function<T, R> function, ClassTag<R> tag) {
    input.application().checked(function);
    return Recipe.step(input, tag, () -> MapNode.of(input.node(), function));
  }

  public static <T, K, V> RDD<Tuple2<K, V>> mapToPair(
      RDD<T> input, PairFunction<T, K, V> function) {
    input.application().checked(function);
    return Recipe.step(input, Recipe.pairTag(), () -> MapNode.toPairs(input.node(), function));
  }

  public static <T, R> RDD<R> flatMap(RDD<T> input, FlatMapFunction<T, R> function) {
    return flatMap(input, function, ScalaCollections.anyTag());
  }

  public static <T, R> RDD<R> flatMap(
      RDD<T> input, FlatMapFunction<T, R> function, ClassTag<R> tag) {
    input.application().checked(function);
    return Recipe.step(input, tag, () -> FlatMapNode.of(input.node(), function));
  }

  public static <T> RDD<T> filter(RDD<T> input, Function<T, Boolean> test) {
    input.application().checked(test);
    return Recipe.step(input, input.elementClassTag(), () -> new FilterNode<>(input.node(), test));
  }

  public static <T, R> RDD<R> mapPartitions(
      RDD<T> input, FlatMapFunction<Iterator<T>, R> function, boolean keepsPartitioner) {
    return mapWithIndex(input, new Adapters.WithoutIndex<>(function), keepsPartitioner);
  }

  public static <T, R> RDD<R> mapWithIndex(
      RDD<T> input,
      Function2<Integer, Iterator<T>, Iterator<R>> function,
      boolean keepsPartitioner) {
    return mapWithIndex(input, function, keepsPartitioner, ScalaCollections.anyTag());
  }

  public static <T, R> RDD<R> mapWithIndex(
      RDD<T> input,
      Function2<Integer, Iterator<T>, Iterator<R>> function,
      boolean keepsPartitioner,
      ClassTag<R> tag) {
    return mapUnchecked(input, input.application().checked(function), keepsPartitioner, tag);
  }

  /** A function that cannot be serialized fails the first job, and not this call. */
  public static <T, R> RDD<R> mapUnchecked(
      RDD<T> input,
      Function2<Integer, Iterator<T>, Iterator<R>> function,
      boolean keepsPartitioner,
      ClassTag<R> tag) {
    return Recipe.step(
        input, tag, () -> new PartitionsNode<>(input.node(), function, keepsPartitioner));
  }

  /** Gives one record for each partition. */
  public static <T, R> RDD<R> summarize(RDD<T> input, PartitionAction<T, R> action) {
    return Recipe.step(
        input, ScalaCollections.anyTag(), () -> new ActionNode<>(input.node(), action));
  }

  /** Gives one array for each partition. */
  public static <T> RDD<Object> glom(RDD<T> input) {
    ClassTag<T> tag = input.elementClassTag();
    return Recipe.step(input, tag.wrap(), () -> new ActionNode<>(input.node(), new ToArray<>(tag)));
  }

  private record ToArray<T>(ClassTag<T> tag) implements PartitionAction<T, Object> {
    @Override
    public Object apply(Iterator<T> records, RunningTask task) {
      return ScalaCollections.array(new Collect<T>().apply(records, task), tag);
    }
  }

  /** Gives one list for each partition. */
  public static <T> RDD<List<T>> glomToLists(RDD<T> input) {
    return Recipe.fused(
        glom(input),
        List.of(input),
        ScalaCollections.tag(List.class),
        () -> new ActionNode<>(input.node(), new Collect<>()));
  }

  public static <T, K> RDD<Tuple2<K, T>> keyBy(RDD<T> input, Function<T, K> key) {
    return map(input, new PairFunctions.KeyedBy<>(key), Recipe.pairTag());
  }

  /** Keeps the partitioner if all the inputs that have partitions share it. */
  public static <T> RDD<T> union(SparkContext context, List<RDD<T>> inputs, ClassTag<T> tag) {
    if (!sharePartitioner(inputs)) {
      return new UnionRDD<>(context, ScalaCollections.list(inputs), tag);
    }
    List<RDD<?>> filled = new ArrayList<>(inputs);
    filled.removeIf(input -> input.getNumPartitions() == 0);
    return new Step.PartitionerAwareUnionRDD<>(
        Recipe.oneToOne(filled, tag, () -> new AlignedUnionNode<>(nodes(filled))));
  }

  /** Counting partitions may list files, so it is avoided unless some input has a partitioner. */
  private static <T> boolean sharePartitioner(List<RDD<T>> inputs) {
    Partitioner shared = null;
    for (RDD<T> input : inputs) {
      if (shared == null && input.node().partitioner() != null && input.getNumPartitions() > 0) {
        shared = input.node().partitioner();
      }
    }
    for (RDD<T> input : inputs) {
      if (shared != null
          && !shared.equals(input.node().partitioner())
          && input.getNumPartitions() > 0) {
        return false;
      }
    }
    return shared != null;
  }

  static Node<?>[] nodes(List<RDD<?>> inputs) {
    Node<?>[] nodes = new Node<?>[inputs.size()];
    Arrays.setAll(nodes, index -> inputs.get(index).node());
    return nodes;
  }

  public static <T, U> RDD<Tuple2<T, U>> cartesian(RDD<T> left, RDD<U> right) {
    List<Dependency<?>> sides =
        List.of(
            side(left, partition -> partition / right.getNumPartitions()),
            side(right, partition -> partition % right.getNumPartitions()));
    return new Step.CartesianRDD<>(
        Recipe.of(sides, Recipe.pairTag(), () -> new CartesianNode<>(left.node(), right.node())));
  }

  private static <T> Dependency<T> side(RDD<T> parent, IntUnaryOperator source) {
    return new NarrowDependency<>(parent) {
      @Override
      public Seq<Object> getParents(int partition) {
        return ScalaCollections.list(List.of(source.applyAsInt(partition)));
      }
    };
  }

  /** Of two, three or four inputs. */
  public static <R> RDD<R> zip(
      ZipNode.Zipper<R> function, boolean keepsPartitioner, ClassTag<R> tag, RDD<?>... inputs) {
    inputs[0].application().checked(function);
    List<RDD<?>> parents = List.of(inputs);
    Recipe<R> recipe =
        Recipe.oneToOne(
            parents, tag, () -> new ZipNode<>(function, keepsPartitioner, nodes(parents)));
    return switch (inputs.length) {
      case 2 -> new Step.ZippedPartitionsRDD2<>(recipe);
      case 3 -> new Step.ZippedPartitionsRDD3<>(recipe);
      default -> new Step.ZippedPartitionsRDD4<>(recipe);
    };
  }

  /**
   * Runs a job now, to count all partitions but the last. Only Spark 4 skips trailing maps in that
   * job.
   */
  public static <T> RDD<Tuple2<T, Long>> zipWithIndex(RDD<T> input) {
    Node<?> ancestor =
        ScalaRelease.IS_2_12
            ? input.node()
            : NumberingNode.toCount(
                input.node(), node -> input.application().checkpoints().isMarked(node.id()));
    Node<?> counted = PinnedNode.of(ancestor);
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
    return new Step.ZippedWithIndexRDD<>(
        Recipe.oneToOne(
            List.of(input),
            Recipe.pairTag(),
            () -> NumberingNode.consecutive(input.node(), counted, starts)));
  }

  public static <T> RDD<Tuple2<T, Long>> zipWithUniqueId(RDD<T> input) {
    return Recipe.step(
        input, Recipe.pairTag(), () -> NumberingNode.interleaved(PinnedNode.of(input.node())));
  }
}
