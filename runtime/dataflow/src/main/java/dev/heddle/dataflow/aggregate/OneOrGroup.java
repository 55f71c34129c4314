package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.types.language.Unchecked;
import java.util.function.Consumer;

/**
 * Gathers the values of a key without a {@link Group} for as long as there is one, as there mostly
 * is on a join's smaller side. A combiner that is a group always stands for its elements.
 */
record OneOrGroup() implements Divisible<Object> {
  static Aggregator<Object, Object> aggregator() {
    return new Aggregator<>(
        value -> value instanceof Group<?> ? new Group<>().append(value) : value,
        (held, value) -> asGroup(held).append(value),
        new OneOrGroup());
  }

  static Group<Object> asGroup(Object held) {
    return held instanceof Group<?> ? Unchecked.cast(held) : new Group<>().append(held);
  }

  @Override
  public Object call(Object into, Object from) {
    return asGroup(into).appendAll(asGroup(from));
  }

  @Override
  public void divide(Object held, Consumer<Object> pieces) {
    asGroup(held).divide(pieces::accept);
  }

  @Override
  public Object offload(Object held, RunningTask task) {
    return asGroup(held).offload(task);
  }

  @Override
  public Object restore(Object held, TaskMemory.Reservation memory) {
    return asGroup(held).restore(memory);
  }
}
