package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.memory.SizeEstimator;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.AbstractCollection;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;

/** The values of one key. The first is held in a field, since many keys have no other. */
class Group<V> extends AbstractCollection<V> implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int PIECE_BYTES = 1 << 16;
  private static final int SMALL = 16;
  private static final int LARGEST_PRESIZED = 1 << 16;

  private @Nullable Object first;
  private @Nullable Object @Nullable [] rest;
  private int held;

  Group() {}

  /** Has room for about this many values. */
  Group(int expected) {
    rest = expected > 4 ? new Object[Math.min(expected, LARGEST_PRESIZED) - 1] : null;
  }

  static <V> Aggregator<V, Group<V>> aggregator() {
    return new Aggregator<>(new Start<>(), new Append<>(), new Merge<>());
  }

  final Group<V> append(V value) {
    if (held == 0) {
      first = value;
    } else {
      if (rest == null) {
        rest = new Object[4];
      } else if (held > rest.length) {
        rest = Arrays.copyOf(rest, held + held / 2);
      }
      rest[held - 1] = value;
    }
    held++;
    return this;
  }

  final Group<V> appendAll(Group<V> other) {
    for (V value : other) {
      append(value);
    }
    return this;
  }

  final void divide(Consumer<Group<V>> pieces) {
    if (size() <= SMALL && getClass() == Group.class) {
      pieces.accept(this);
      return;
    }
    for (Iterator<V> values = iterator(); values.hasNext(); ) {
      Group<V> piece = new Group<V>().append(values.next());
      long count = PIECE_BYTES / (SizeEstimator.sizeOf(piece.first) + 8);
      while (piece.held < count && values.hasNext()) {
        piece.append(values.next());
      }
      pieces.accept(piece);
    }
  }

  Group<V> offload(RunningTask task) {
    return new SpilledGroup<V>(task.storage()).absorb(this, task);
  }

  /** Gives a group that is wholly on the heap, if there is room for one. */
  Group<V> restore(TaskMemory.Reservation memory) {
    return this;
  }

  /** The values that are on the heap. */
  final Iterator<V> held() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < held;
      }

      @Override
      public V next() {
        if (next == held) {
          throw new NoSuchElementException();
        }
        return Unchecked.cast(next++ == 0 ? first : Objects.requireNonNull(rest)[next - 2]);
      }
    };
  }

  final void forgetHeld() {
    first = null;
    rest = null;
    held = 0;
  }

  @Override
  public Iterator<V> iterator() {
    return held();
  }

  @Override
  public int size() {
    return held;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Group<?> group && Arrays.equals(toArray(), group.toArray());
  }

  @Override
  public final int hashCode() {
    return Arrays.hashCode(toArray());
  }

  private record Start<V>() implements Function<V, Group<V>> {
    @Override
    public Group<V> call(V value) {
      return new Group<V>().append(value);
    }
  }

  private record Append<V>() implements Function2<Group<V>, V, Group<V>> {
    @Override
    public Group<V> call(Group<V> group, V value) {
      return group.append(value);
    }
  }

  private record Merge<V>() implements Divisible<Group<V>> {
    @Override
    public Group<V> call(Group<V> into, Group<V> from) {
      return into.appendAll(from);
    }

    @Override
    public void divide(Group<V> group, Consumer<Group<V>> pieces) {
      group.divide(pieces);
    }

    @Override
    public Group<V> offload(Group<V> group, RunningTask task) {
      return group.offload(task);
    }

    @Override
    public Group<V> restore(Group<V> group, TaskMemory.Reservation memory) {
      return group.restore(memory);
    }
  }
}
