package dev.heddle.monitoring.console;

import dev.heddle.driver.events.Event;
import dev.heddle.monitoring.state.ApplicationState;
import dev.heddle.monitoring.state.StageState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Warns of the first exception in each stage, in any of its attempts. A warning is held back for a
 * moment, and dropped if the job fails meanwhile, since the failure's explanation covers it.
 */
final class Retries {
  private static final long HOLD_MILLIS = 3000;
  private static final int MOST_WARNINGS = 20;

  private record Warning(int stageId, long time, String text) {}

  private final ApplicationState state;
  private final List<Warning> held = new ArrayList<>();

  /** The stages whose warning is held or has been given. */
  private final Set<Integer> noted = new HashSet<>();

  Retries(ApplicationState state) {
    this.state = state;
  }

  void taskThrew(Event.TaskEnded ended) {
    int id = ended.task().stageId();
    if (noted.size() < MOST_WARNINGS && !noted.contains(id)) {
      Optional<StageState> stage = state.unfinishedStage(id);
      if (stage.isPresent()) {
        noted.add(id);
        String text = Explanations.retry(stage.get(), StageState.TaskFailure.of(ended));
        held.add(new Warning(id, ended.time(), text));
      }
    }
  }

  void jobFailed() {
    for (Warning warning : List.copyOf(held)) {
      if (isOver(warning)) {
        held.remove(warning);
        noted.remove(warning.stageId());
      }
    }
  }

  /** What is due once a stage or a job has succeeded. */
  Optional<String> afterSuccess() {
    return held.isEmpty() ? Optional.empty() : release(this::isOver);
  }

  Optional<String> dueAt(long now) {
    return held.isEmpty()
        ? Optional.empty()
        : release(warning -> now - warning.time() >= HOLD_MILLIS);
  }

  private boolean isOver(Warning warning) {
    return state.unfinishedStage(warning.stageId()).isEmpty();
  }

  private Optional<String> release(Predicate<Warning> due) {
    List<Warning> released = held.stream().filter(due).toList();
    held.removeAll(released);
    return released.stream().map(Warning::text).reduce((above, below) -> above + "\n" + below);
  }
}
