package dev.heddle.driver;

import com.google.protobuf.ByteString;
import dev.heddle.dataflow.shared.Accumulators;
import dev.heddle.driver.events.AttemptAware;
import dev.heddle.driver.events.Event;
import dev.heddle.types.task.Accumulator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one task attempt added to accumulators, on its way to the originals and to listeners. */
final class TaskUpdates {
  private final ByteString bytes;
  private final Accumulators accumulators;
  private final boolean keepsTotals;
  private AttemptAware.@Nullable Origin origin;
  private volatile @Nullable List<Event.Addition> merged;

  /** A total may be costly to read, so it is kept only for a listener that could ask. */
  TaskUpdates(ByteString bytes, Accumulators accumulators, boolean keepsTotals) {
    this.bytes = bytes;
    this.accumulators = accumulators;
    this.keepsTotals = keepsTotals;
  }

  boolean isEmpty() {
    return bytes.isEmpty();
  }

  /** Notes which task sent the updates. Called before the merge, and only if the task succeeded. */
  void cameFrom(AttemptAware.Origin task) {
    origin = task;
  }

  void merge() {
    List<Event.Addition> additions = new ArrayList<>();
    accumulators.merge(
        bytes.toByteArray(),
        (original, copy) -> {
          if (origin != null && original instanceof AttemptAware aware) {
            aware.merged(copy, origin);
          }
          if (keepsTotals && Accumulator.isListed(copy)) {
            additions.add(new Event.Addition(copy, original.value()));
          }
        });
    merged = keepsTotals ? additions : null;
  }

  /** Decodes new copies of the task's accumulators, which the caller may change. */
  List<Accumulator> copies() {
    return isEmpty() ? List.of() : accumulators.decode(bytes.toByteArray());
  }

  /** What the task added, with the totals kept at the merge or else the current totals. */
  List<Event.Addition> additions() {
    List<Event.Addition> kept = merged;
    return kept != null
        ? kept
        : copies().stream()
            .filter(Accumulator::isListed)
            .map(copy -> new Event.Addition(copy, accumulators.value(copy.id())))
            .toList();
  }
}
