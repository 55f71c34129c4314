package dev.heddle.driver.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A stack trace that fits a screen: each exception's message, where it was thrown, and the frames
 * of the program's own code.
 */
final class ShortTrace {
  static final int MOST_LINES = 18;

  private static final int MOST_EXCEPTIONS = 4;
  private static final int LONGEST_LINE = 2000;

  /** Lines kept for frames: a library's, the program's, and the count of those omitted. */
  private static final int FEWEST_FRAME_LINES = 3;

  private final List<String> lines = new ArrayList<>();

  private ShortTrace() {}

  static List<String> of(Throwable thrown) {
    List<Throwable> chain = new ArrayList<>();
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable next = thrown; next != null && seen.add(next); next = next.getCause()) {
      chain.add(next);
    }
    ShortTrace trace = new ShortTrace();
    int skipped = Math.max(0, chain.size() - MOST_EXCEPTIONS);
    chain.subList(1, 1 + skipped).clear();
    for (int index = 0; index < chain.size(); index++) {
      if (index == 1 && skipped > 0) {
        trace.lines.add("... " + Quantities.count(skipped, "more cause"));
      }
      int room = (MOST_LINES - trace.lines.size()) / (chain.size() - index);
      trace.add(
          index == 0 ? "Exception in thread \"main\" " : "Caused by: ", chain.get(index), room);
    }
    return trace.lines;
  }

  private void add(String heading, Throwable thrown, int room) {
    // Drop the task's stack from a failed job's message, since the cause has that stack too.
    List<String> message =
        (heading + thrown)
            .lines()
            .takeWhile(line -> !line.startsWith("\tat "))
            .filter(line -> !line.isBlank())
            .toList();
    int shown = Math.min(message.size(), Math.max(1, room - FEWEST_FRAME_LINES));
    for (int index = 0; index < shown; index++) {
      boolean breaksOff = index == shown - 1 && shown < message.size();
      lines.add(Terminal.shorten(message.get(index), LONGEST_LINE) + (breaksOff ? " ..." : ""));
    }
    StackTraceElement[] frames = thrown.getStackTrace();
    int[] telling =
        IntStream.range(0, frames.length)
            .filter(index -> index == 0 || RootCause.isTheProgramsOwn(frames[index].getClassName()))
            .limit(room - shown - 1L)
            .toArray();
    for (int index : telling) {
      lines.add("\tat " + frames[index]);
    }
    if (telling.length < frames.length) {
      lines.add("\t... " + Quantities.count(frames.length - telling.length, "other frame"));
    }
  }
}
