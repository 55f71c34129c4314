package dev.heddle.monitoring.history;

import dev.heddle.driver.events.Event;
import dev.heddle.driver.text.Terminal;
import dev.heddle.monitoring.json.Json;
import dev.heddle.types.task.Accumulator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the tasks of one stage attempt have added to the accumulators that have names. */
final class Accumulables {
  /** A total whose text is longer is no longer summed, so that a growing list stays cheap. */
  private static final int LONGEST_VALUE = 1000;

  /** The sum is null once it has grown too large. */
  private record Total(
      String name, Accumulator.Listing listing, @Nullable Accumulator sum, String value) {}

  private final Map<Long, Total> totals = new TreeMap<>();
  private final BitSet counted = new BitSet();

  /** Only a partition's first success counts, as it does for the program. */
  List<Json> add(Event.TaskEnded ended) {
    List<Json> updates = new ArrayList<>();
    if (ended.ending() == Event.TaskEnding.SUCCEEDED && !counted.get(ended.task().index())) {
      counted.set(ended.task().index());
      try {
        for (Accumulator update : ended.accumulators().get()) {
          if (Accumulator.isListed(update)) {
            updates.add(add(update));
          }
        }
      } catch (RuntimeException programsOwn) {
        // The task is still logged. The driver reports a merge that fails.
      }
    }
    return updates;
  }

  private Json add(Accumulator update) {
    String added = String.valueOf(update.value());
    Total total = totals.get(update.id());
    if (total == null) {
      total = total(update.name().get(), update.listedAs(), update);
    } else if (total.sum() != null) {
      total.sum().mergeCopy(update);
      total = total(total.name(), total.listing(), total.sum());
    }
    totals.put(update.id(), total);
    return describe(update.id(), total).with("Update", Terminal.shorten(added, LONGEST_VALUE));
  }

  private static Total total(String name, Accumulator.Listing listing, Accumulator sum) {
    String value = String.valueOf(sum.value());
    return value.length() > LONGEST_VALUE
        ? new Total(name, listing, null, "(too large to show)")
        : new Total(name, listing, sum, value);
  }

  List<Json> totals() {
    return totals.entrySet().stream()
        .map(total -> describe(total.getKey(), total.getValue()))
        .toList();
  }

  private static Json describe(long id, Total total) {
    return new Json()
        .with("ID", id)
        .with("Name", total.name())
        .with("Value", total.value())
        .with("Internal", total.listing().internal())
        .with("Count Failed Values", total.listing().countFailedValues())
        .with("Metadata", total.listing().metadata());
  }
}
