package dev.heddle.yarn.compare;

import dev.heddle.driver.text.Terminal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** How a child's spark-submit ended. */
record ChildRun(int status, Duration time, Path stdout, Path stderr) {
  private static final int LAST_LINES = 8;
  private static final int LONGEST_LINE = 300;

  /** Empty after a success. Otherwise the last lines of stderr, less stack frames and INFO logs. */
  List<String> failure(String subject) throws IOException {
    if (status == 0) {
      return List.of();
    }
    Deque<String> last = new ArrayDeque<>();
    try (BufferedReader errors =
        new BufferedReader(
            new InputStreamReader(Files.newInputStream(stderr), StandardCharsets.UTF_8))) {
      for (String line; (line = errors.readLine()) != null; ) {
        if (!line.matches("\\s*|\\s+(at |\\.\\.\\. \\d).*|.{0,40}\\bINFO\\b.*")) {
          last.add("  " + Terminal.shorten(line, LONGEST_LINE));
        }
        if (last.size() > LAST_LINES) {
          last.remove();
        }
      }
    }
    List<String> lines = new ArrayList<>(last);
    lines.add(0, subject + " exited with status " + status + ". From the end of " + stderr + ":");
    return lines;
  }
}
