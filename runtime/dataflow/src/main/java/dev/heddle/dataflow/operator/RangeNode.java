package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** Evenly spaced whole numbers, cut into slices. Each task makes its own. */
public final class RangeNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  private final long first;
  private final long step;

  /** Unsigned, since a range may hold more than {@code Long.MAX_VALUE} numbers. */
  private final long count;

  private final int slices;
  private final boolean ofLongs;

  /** The records are {@code Long}s, or else {@code Integer}s. */
  public RangeNode(long first, long step, long count, int slices, boolean ofLongs) {
    super(null);
    this.first = first;
    this.step = step;
    this.count = count;
    this.slices = slices;
    this.ofLongs = ofLongs;
  }

  /** How many numbers lie from the start up to the end, which is left out. */
  public static long count(long start, long end, long step) {
    if (step > 0 ? start >= end : start <= end) {
      return 0;
    }
    return Long.divideUnsigned((step > 0 ? end - start : start - end) - 1, Math.abs(step)) + 1;
  }

  @Override
  protected int countPartitions() {
    return slices;
  }

  private long sliceStart(int slice) {
    return Long.divideUnsigned(count, slices) * slice
        + Long.remainderUnsigned(count, slices) * slice / slices;
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) {
    long end = sliceStart(partition + 1);
    return new Iterator<>() {
      private long position = sliceStart(partition);

      @Override
      public boolean hasNext() {
        task.killTaskIfInterrupted();
        return position != end;
      }

      @Override
      public T next() {
        if (position == end) {
          throw new NoSuchElementException();
        }
        long value = first + step * position++;
        return Unchecked.cast(ofLongs ? (Object) value : (Object) (int) value);
      }
    };
  }
}
