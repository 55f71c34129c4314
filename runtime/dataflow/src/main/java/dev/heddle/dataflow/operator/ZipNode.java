package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.PulledIterator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** Each partition as a function of its number and the same partition of several parents. */
public final class ZipNode<R> extends Node<R> {
  private static final long serialVersionUID = 1L;

  /** Is given the records of each parent. */
  public interface Zipper<R> extends Function2<Integer, List<Iterator<Object>>, Iterator<R>> {}

  private final Zipper<R> function;

  public ZipNode(Zipper<R> function, boolean keepsPartitioner, Node<?>... parents) {
    super(keepsPartitioner ? parents[0].partitioner() : null, parents);
    this.function = function;
  }

  @Override
  protected int countPartitions() {
    List<Integer> counts = new ArrayList<>();
    parents().forEach(parent -> counts.add(parent.partitionCount()));
    if (Collections.frequency(counts, counts.get(0)) != counts.size()) {
      throw new IllegalArgumentException(
          "Can't zip RDDs with unequal numbers of partitions: " + ScalaCollections.list(counts));
    }
    return counts.get(0);
  }

  @Override
  protected Iterator<R> compute(int partition, RunningTask task) throws Exception {
    List<Iterator<Object>> inputs = new ArrayList<>();
    for (int input = 0; input < parentCount(); input++) {
      inputs.add(PulledIterator.of(parent(input).iterator(partition, task)));
    }
    return PulledIterator.of(function.call(partition, inputs));
  }

  /** Pairs the records of two parents that stand at the same position. */
  public record Pairwise<T, U>() implements Zipper<Tuple2<T, U>> {
    @Override
    public Iterator<Tuple2<T, U>> call(Integer partition, List<Iterator<Object>> inputs) {
      Iterator<T> left = Unchecked.cast(inputs.get(0));
      Iterator<U> right = Unchecked.cast(inputs.get(1));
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
