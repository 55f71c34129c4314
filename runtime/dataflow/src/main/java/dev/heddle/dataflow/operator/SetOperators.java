package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.aggregate.combine.Associative;
import dev.heddle.dataflow.aggregate.combine.CombineNode;
import dev.heddle.dataflow.aggregate.combine.CombiningScatter;
import dev.heddle.dataflow.iterator.Copies;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.shuffle.KeyScatter;
import dev.heddle.types.language.Unchecked;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Builds the operators that compare whole records. Two inputs are combined into a tally for each
 * record. The tally's sign bit says whether the right input has the record, and its other bits how
 * often the left does.
 */
public final class SetOperators {
  private static final long ON_RIGHT = Long.MIN_VALUE;

  private SetOperators() {}

  /** Needs no shuffle if a partitioner has put equal pairs together already. */
  public static <T> Node<T> distinct(Node<T> input, int partitions) {
    Partitioner existing = input.partitionCount() == partitions ? input.partitioner() : null;
    Node<Tuple2<T, Boolean>> marked = MapNode.of(input, new PairFunctions.WithValue<>(true));
    Aggregator<Boolean, Boolean> either = Aggregator.reducing(new Either<>());
    Node<Tuple2<T, Boolean>> unique =
        existing == null
            ? ByKey.combine(marked, new HashPartitioner(partitions), either, true)
            : new CombineNode<>(new ByPairKey(existing), either, marked);
    return new MapNode<>(unique, existing, new PairFunctions.Key<>());
  }

  public static <T> Node<T> intersection(Node<T> left, Node<T> right, Partitioner partitioner) {
    return FlatMapNode.of(tally(left, right, partitioner), new OnBothSides<>());
  }

  public static <T> Node<T> subtract(Node<T> left, Node<T> right, Partitioner partitioner) {
    return FlatMapNode.of(tally(left, right, forRecords(left, partitioner)), new OnlyOnLeft<>());
  }

  /** The input's own partitioner places a pair by its key. Any other is given the whole record. */
  public static Partitioner forRecords(Node<?> input, Partitioner partitioner) {
    return partitioner.equals(input.partitioner()) ? new ByPairKey(partitioner) : partitioner;
  }

  public static <K, V, W> Node<Tuple2<K, V>> subtractByKey(
      Node<Tuple2<K, V>> left, Node<Tuple2<K, W>> right, Partitioner partitioner) {
    Node<Tuple2<K, Boolean>> marks = MapNode.ofValues(right, new Constant<>(true));
    return ByKey.match(left, marks, partitioner, false, new Unmarked<V>());
  }

  /** Each side has its own shuffle, so that its tasks see that side's own partition numbers. */
  private static <T> Node<Tuple2<T, Long>> tally(
      Node<T> left, Node<T> right, Partitioner partitioner) {
    Aggregator<Long, Long> adding = Aggregator.reducing(new AddTallies());
    CombiningScatter<T, Long, Long> scatter =
        new CombiningScatter<>(new KeyScatter<>(partitioner), adding, true);
    Node<Tuple2<T, Long>> lefts = MapNode.of(left, new PairFunctions.WithValue<>(1L));
    Node<Tuple2<T, Long>> rights = MapNode.of(right, new PairFunctions.WithValue<>(ON_RIGHT));
    return new CombineNode<>(
        partitioner,
        adding,
        ByKey.shuffle(lefts, partitioner, scatter),
        ByKey.shuffle(rights, partitioner, scatter));
  }

  /** Keeps the first of two values. */
  public record Either<T>() implements Associative<T> {
    @Override
    public T call(T first, T second) {
      return first;
    }
  }

  private record Constant<T, R>(R value) implements Function<T, R> {
    @Override
    public R call(T ignored) {
      return value;
    }
  }

  private record AddTallies() implements Associative<Long> {
    @Override
    public Long call(Long first, Long second) {
      return ((first | second) & ON_RIGHT) | (first + second);
    }
  }

  private record OnBothSides<T>() implements FlatMapFunction<Tuple2<T, Long>, T> {
    @Override
    public Iterator<T> call(Tuple2<T, Long> tally) {
      return new Copies<>(tally._1(), tally._2() < 0 && tally._2() != ON_RIGHT ? 1 : 0);
    }
  }

  private record OnlyOnLeft<T>() implements FlatMapFunction<Tuple2<T, Long>, T> {
    @Override
    public Iterator<T> call(Tuple2<T, Long> tally) {
      return new Copies<>(tally._1(), tally._2());
    }
  }

  private record Unmarked<V>() implements FlatMapFunction<List<Iterable<Object>>, V> {
    @Override
    public Iterator<V> call(List<Iterable<Object>> groups) {
      return groups.get(1).iterator().hasNext()
          ? Collections.emptyIterator()
          : Unchecked.cast(groups.get(0).iterator());
    }
  }

  private static final class ByPairKey extends Partitioner {
    private static final long serialVersionUID = 1L;

    private final Partitioner keys;

    ByPairKey(Partitioner keys) {
      this.keys = keys;
    }

    @Override
    public int numPartitions() {
      return keys.numPartitions();
    }

    @Override
    public int getPartition(@Nullable Object pair) {
      return keys.getPartition(Unchecked.<Tuple2<?, ?>>cast(pair)._1());
    }
  }
}
