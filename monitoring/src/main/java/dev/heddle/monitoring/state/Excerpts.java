package dev.heddle.monitoring.state;

import dev.heddle.driver.events.Event;
import dev.heddle.driver.text.Terminal;
import java.util.List;
import java.util.Map;

/** How much is kept of things that may be of any size. */
final class Excerpts {
  /** How many are kept of each: queries, jobs, stages, executors and cached datasets. */
  static final int HISTORY = 1000;

  static final int STAGES_OF_JOB = 100;
  static final int FAILED_PARTITIONS = 100;
  private static final int DATASETS_OF_STAGE = 12;
  private static final int CHARACTERS = 8000;
  private static final int FRAMES_OF_CAUSE = 8;

  private Excerpts() {}

  static String of(String text) {
    return Terminal.shorten(text, CHARACTERS);
  }

  /** A long stack trace loses frames before it loses the message of any cause. */
  static String ofTrace(String trace) {
    if (trace.length() <= CHARACTERS) {
      return trace;
    }
    StringBuilder kept = new StringBuilder();
    int frames = 0;
    for (String line : trace.lines().toList()) {
      frames = line.startsWith("\tat ") ? frames + 1 : 0;
      if (frames <= FRAMES_OF_CAUSE) {
        kept.append(line).append('\n');
      } else if (frames == FRAMES_OF_CAUSE + 1) {
        kept.append("\t...\n");
      }
    }
    return of(kept.toString());
  }

  static Event.Stage of(Event.Stage stage) {
    List<Event.Dataset> all = stage.datasets();
    if (all.size() <= DATASETS_OF_STAGE) {
      return stage;
    }
    return new Event.Stage(
        stage.id(),
        stage.attempt(),
        stage.name(),
        stage.taskCount(),
        stage.parentIds(),
        stage.writesShuffle(),
        List.copyOf(all.subList(all.size() - DATASETS_OF_STAGE, all.size())));
  }

  /** Forgets the oldest entry of a map that has grown by one. */
  static void keepLast(Map<?, ?> entries, int limit) {
    if (entries.size() > limit) {
      entries.remove(entries.keySet().iterator().next());
    }
  }
}
