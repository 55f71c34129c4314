package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.PairFunction;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** One record for each of the parent's. */
public final class MapNode<T, R> extends Node<R> {
  private static final long serialVersionUID = 1L;

  private final Function<T, R> function;

  MapNode(Node<T> parent, @Nullable Partitioner partitioner, Function<T, R> function) {
    super(partitioner, parent);
    this.function = function;
  }

  public static <T, R> Node<R> of(Node<T> parent, Function<T, R> function) {
    return new MapNode<>(parent, null, function);
  }

  public static <T, K, V> Node<Tuple2<K, V>> toPairs(
      Node<T> parent, PairFunction<T, K, V> function) {
    return of(parent, new ToPair<>(function));
  }

  /** Keeps the keys, and so the partitioner. */
  public static <K, V, R> Node<Tuple2<K, R>> ofValues(
      Node<Tuple2<K, V>> parent, Function<V, R> function) {
    return new MapNode<>(parent, parent.partitioner(), new OnValue<K, V, R>(function));
  }

  boolean changesOnlyValues() {
    return function instanceof OnValue;
  }

  @Override
  protected Iterator<R> compute(int partition, RunningTask task) throws Exception {
    return new MappingIterator<>(this.<T>parent(0).iterator(partition, task), function);
  }

  private record ToPair<T, K, V>(PairFunction<T, K, V> function)
      implements Function<T, Tuple2<K, V>> {
    @Override
    public Tuple2<K, V> call(T record) throws Exception {
      return function.call(record);
    }
  }

  private record OnValue<K, V, R>(Function<V, R> function)
      implements Function<Tuple2<K, V>, Tuple2<K, R>> {
    @Override
    public Tuple2<K, R> call(Tuple2<K, V> pair) throws Exception {
      return new Tuple2<>(pair._1(), function.call(pair._2()));
    }
  }
}
