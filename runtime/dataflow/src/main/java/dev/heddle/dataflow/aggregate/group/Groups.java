package dev.heddle.dataflow.aggregate.group;

import dev.heddle.dataflow.aggregate.Group;
import dev.heddle.dataflow.aggregate.table.OrderedRecords;
import dev.heddle.dataflow.context.RecordView;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.memory.SizeSampler;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.types.language.Unchecked;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Makes a row of each key's pairs, which a {@link Grouping} has put in order. Serialized values are
 * decoded only now, so they lie side by side and die young. A row has the key that came first.
 */
final class Groups<K> implements Iterator<Tuple2<K, List<Iterable<Object>>>> {
  /** A key's values are not worth measuring until their serialized bytes pass this. */
  private final long unmeasuredBytes;

  private final OrderedRecords pairs;
  private final int inputs;
  private final boolean streamsFirst;
  private final RunningTask task;
  private final TaskMemory.Reservation memory;
  private long order;
  private long streamedOrder = -1;
  private long room;
  private long heapBytes;

  Groups(OrderedRecords pairs, int inputs, boolean streamsFirst, RunningTask task) {
    this.pairs = pairs;
    this.inputs = inputs;
    this.streamsFirst = streamsFirst;
    this.task = task;
    this.memory = task.memory().newReservation();
    this.unmeasuredBytes = task.storage().budget().guarantee() / 4;
    this.order = pairs.advance();
  }

  @Override
  public boolean hasNext() {
    task.killTaskIfInterrupted();
    while (order == streamedOrder) {
      order = pairs.advance();
    }
    if (heapBytes > 0) {
      heapBytes = 0;
      memory.release();
    }
    return order != OrderedRecords.END;
  }

  @Override
  public Tuple2<K, List<Iterable<Object>>> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    room = unmeasuredBytes;
    long wanted = inputs == 1 ? order : order - order % inputs;
    Object key = null;
    Iterable<Object>[] groups = Unchecked.cast(new Iterable<?>[inputs]);
    for (int input = inputs - 1; input >= 0; input--, wanted++) {
      if (order != wanted) {
        groups[input] = new Group<>();
        continue;
      }
      Tuple2<Object, Object> first = Unchecked.cast(pairs.record().whole());
      key = first._1();
      order = pairs.advance();
      groups[input] =
          input == 0 && streamsFirst
              ? new Streamed(first._2(), wanted)
              : fill(new Group<>().append(first._2()), wanted);
    }
    return new Tuple2<>(Unchecked.cast(key), Arrays.asList(groups));
  }

  /** Values that can be read once, before the next row is asked for. */
  private final class Streamed implements Iterable<Object>, Iterator<Object> {
    private final @Nullable Object first;
    private boolean started;

    Streamed(@Nullable Object first, long wanted) {
      this.first = first;
      streamedOrder = wanted;
    }

    @Override
    public Iterator<Object> iterator() {
      return this;
    }

    @Override
    public boolean hasNext() {
      return !started || order == streamedOrder;
    }

    @Override
    public Object next() {
      Object value = first;
      if (started) {
        task.killTaskIfInterrupted();
        value = pairs.record().value();
        order = pairs.advance();
      }
      started = true;
      return Unchecked.cast(value);
    }
  }

  private Group<Object> fill(Group<Object> group, long wanted) {
    for (; order == wanted; order = pairs.advance()) {
      if (room < 0) {
        return fillWithinBudget(group, wanted);
      }
      RecordView pair = pairs.record();
      room -= pair.size();
      group.append(pair.value());
    }
    return group;
  }

  /**
   * A program may change a group's values and read them again, which works only on the heap. So a
   * large group may take all of the executor's budget, and a little more, before it is spilled.
   */
  private Group<Object> fillWithinBudget(Group<Object> group, long wanted) {
    SizeSampler sizes = new SizeSampler();
    for (; order == wanted; order = pairs.advance()) {
      if (!memory.growBeyondShareTo(heapBytes)) {
        pairs.vacate();
        if (!memory.growBeyondShareTo(heapBytes) && !memory.overdrawTo(heapBytes)) {
          return spill(group, wanted);
        }
      }
      Object value = pairs.record().value();
      heapBytes += sizes.weigh(value) + Long.BYTES;
      group.append(value);
    }
    return group;
  }

  private Group<Object> spill(Group<Object> start, long wanted) {
    SpilledGroup group = new SpilledGroup(task.storage(), start);
    for (; order == wanted; order = pairs.advance()) {
      group.store(pairs.record());
    }
    task.metrics().spilled(group.seal());
    return group;
  }
}
