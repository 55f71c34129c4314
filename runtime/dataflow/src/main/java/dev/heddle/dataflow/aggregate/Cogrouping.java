package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import scala.Tuple2;

/** Gathers the values of each key from several inputs, one input after another. */
final class Cogrouping<K> {
  private final int inputs;
  private final Combination<K, Object, Group<Object>[]> combination;
  private int current;

  /** The level is that of a {@link Combination}. */
  Cogrouping(int inputs, RunningTask task, int level) {
    this.inputs = inputs;
    this.combination =
        new Combination<>(
            new Aggregator<>(value -> add(noGroups(inputs), value), this::add, new Merge()),
            task,
            level);
  }

  /** Adds the next input. */
  void addAll(Iterator<Tuple2<K, Object>> pairs) {
    combination.addAll(pairs);
    current++;
  }

  /** Each key with one group, perhaps empty, for each input. */
  Iterator<Tuple2<K, List<Iterable<Object>>>> results() {
    return new MappingIterator<>(
        combination.results(),
        row -> {
          List<Iterable<Object>> groups = new ArrayList<>(inputs);
          for (Group<Object> group : row._2()) {
            groups.add(group == null ? new Group<>() : group);
          }
          return new Tuple2<>(row._1(), groups);
        });
  }

  private static Group<Object>[] noGroups(int inputs) {
    return Unchecked.cast(new Group<?>[inputs]);
  }

  private Group<Object>[] add(Group<Object>[] groups, Object value) {
    if (groups[current] == null) {
      groups[current] = new Group<>();
    }
    groups[current].append(value);
    return groups;
  }

  private record Merge() implements Divisible<Group<Object>[]> {
    @Override
    public Group<Object>[] call(Group<Object>[] into, Group<Object>[] from) {
      for (int input = 0; input < into.length; input++) {
        if (from[input] != null) {
          into[input] = into[input] == null ? from[input] : into[input].appendAll(from[input]);
        }
      }
      return into;
    }

    @Override
    public void divide(Group<Object>[] groups, Consumer<Group<Object>[]> pieces) {
      for (int input = 0; input < groups.length; input++) {
        int position = input;
        if (groups[input] != null) {
          groups[input].divide(
              piece -> {
                Group<Object>[] alone = noGroups(groups.length);
                alone[position] = piece;
                pieces.accept(alone);
              });
        }
      }
    }

    @Override
    public Group<Object>[] offload(Group<Object>[] groups, RunningTask task) {
      return replaced(groups, group -> group.offload(task));
    }

    @Override
    public Group<Object>[] restore(Group<Object>[] groups, TaskMemory.Reservation memory) {
      return replaced(groups, group -> group.restore(memory));
    }

    private static Group<Object>[] replaced(
        Group<Object>[] groups, UnaryOperator<Group<Object>> change) {
      Group<Object>[] changed = groups.clone();
      for (int input = 0; input < groups.length; input++) {
        if (groups[input] != null) {
          changed[input] = change.apply(groups[input]);
        }
      }
      return changed;
    }
  }
}
