package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import scala.Tuple2;

/** Gathers the values of each key from several inputs, one input after another. */
final class Cogrouping<K> {
  private final int inputs;
  private final Combination<K, Object, Group<Object>[]> combination;
  private int current;

  Cogrouping(int inputs, RunningTask task) {
    this.inputs = inputs;
    this.combination =
        new Combination<>(
            new Aggregator<>(value -> add(emptyGroups(), value), this::add, Cogrouping::merge),
            task);
  }

  void addAll(int input, Iterator<Tuple2<K, Object>> pairs) {
    current = input;
    pairs.forEachRemaining(combination);
  }

  /** Each key's groups, by input. An input without the key has null for its group. */
  Combination<K, Object, Group<Object>[]> groups() {
    return combination;
  }

  private Group<Object>[] emptyGroups() {
    return Unchecked.cast(new Group<?>[inputs]);
  }

  private Group<Object>[] add(Group<Object>[] groups, Object value) {
    if (groups[current] == null) {
      groups[current] = new Group<>();
    }
    groups[current].append(value);
    return groups;
  }

  private static Group<Object>[] merge(Group<Object>[] into, Group<Object>[] from) {
    for (int input = 0; input < into.length; input++) {
      if (from[input] != null) {
        into[input] = into[input] == null ? from[input] : into[input].appendAll(from[input]);
      }
    }
    return into;
  }
}
