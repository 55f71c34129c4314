package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.FlatteningIterator;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Any number of records for each of the parent's. */
public final class FlatMapNode<T, R> extends Node<R> {
  private static final long serialVersionUID = 1L;

  private final FlatMapFunction<T, R> function;

  private FlatMapNode(
      Node<T> parent, @Nullable Partitioner partitioner, FlatMapFunction<T, R> function) {
    super(partitioner, parent);
    this.function = function;
  }

  public static <T, R> Node<R> of(Node<T> parent, FlatMapFunction<T, R> function) {
    return new FlatMapNode<>(parent, null, function);
  }

  public static <T, K, V> Node<Tuple2<K, V>> toPairs(
      Node<T> parent, PairFlatMapFunction<T, K, V> function) {
    return of(parent, new Adapters.ToPairs<>(function));
  }

  /** Keeps the keys, and so the partitioner. */
  public static <K, V, R> Node<Tuple2<K, R>> ofValues(
      Node<Tuple2<K, V>> parent, FlatMapFunction<V, R> function) {
    return new FlatMapNode<>(parent, parent.partitioner(), new OnValue<K, V, R>(function));
  }

  @Override
  protected Iterator<R> compute(int partition, RunningTask task) throws Exception {
    return new FlatteningIterator<>(this.<T>parent(0).iterator(partition, task), function);
  }

  private record OnValue<K, V, R>(FlatMapFunction<V, R> function)
      implements FlatMapFunction<Tuple2<K, V>, Tuple2<K, R>> {
    @Override
    public Iterator<Tuple2<K, R>> call(Tuple2<K, V> pair) throws Exception {
      return new MappingIterator<>(
          function.call(pair._2()), value -> new Tuple2<>(pair._1(), value));
    }
  }
}
