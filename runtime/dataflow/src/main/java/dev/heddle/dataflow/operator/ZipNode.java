package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.PulledIterator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.function.FlatMapFunction2;
import scala.Tuple2;

/** Each partition as a function of the same partition of two parents. */
public final class ZipNode<T, U, R> extends Node<R> {
  private static final long serialVersionUID = 1L;

  private final FlatMapFunction2<Iterator<T>, Iterator<U>, R> function;

  public ZipNode(
      Node<T> left, Node<U> right, FlatMapFunction2<Iterator<T>, Iterator<U>, R> function) {
    super(null, left, right);
    this.function = function;
  }

  /** Pairs the records that stand at the same position. */
  public static <T, U> Node<Tuple2<T, U>> pairs(Node<T> left, Node<U> right) {
    return new ZipNode<>(left, right, new Pairwise<T, U>());
  }

  @Override
  protected int countPartitions() {
    int left = parent(0).partitionCount();
    int right = parent(1).partitionCount();
    if (left != right) {
      throw new IllegalArgumentException(
          "Can't zip RDDs with unequal numbers of partitions: List(" + left + ", " + right + ")");
    }
    return left;
  }

  @Override
  protected Iterator<R> compute(int partition, RunningTask task) throws Exception {
    return PulledIterator.of(
        function.call(
            PulledIterator.of(this.<T>parent(0).iterator(partition, task)),
            PulledIterator.of(this.<U>parent(1).iterator(partition, task))));
  }

  private record Pairwise<T, U>()
      implements FlatMapFunction2<Iterator<T>, Iterator<U>, Tuple2<T, U>> {
    @Override
    public Iterator<Tuple2<T, U>> call(Iterator<T> left, Iterator<U> right) {
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          boolean more = left.hasNext();
          if (more != right.hasNext()) {
            throw Unchecked.rethrow(
                new SparkException(
                    "Can only zip RDDs with the same number of elements in each partition"));
          }
          return more;
        }

        @Override
        public Tuple2<T, U> next() {
          return new Tuple2<>(left.next(), right.next());
        }
      };
    }
  }
}
