package dev.heddle.master.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.PrintStream;
import java.util.regex.Pattern;

/**
 * Prints a driver's output, and repeats the application's id after any line that seems to hold
 * another. To kill a job, Airflow uses the last id that it saw on either stream. It may do so at
 * any moment, so the reminder cannot wait for the end.
 */
final class IdKeeper {
  /** What Airflow takes for an id. */
  private static final Pattern ID = Pattern.compile("application[0-9_]+");

  /** Enough of an unfinished line to hold an id that the next bytes complete. */
  private static final int TAIL = 64;

  private final String id;
  private final PrintStream stderr;
  private String tail = "";
  private boolean displaced;

  IdKeeper(String id, PrintStream stderr) {
    this.id = id;
    this.stderr = stderr;
  }

  /** Prints the bytes unchanged. A reminder goes to standard error, and only between lines. */
  void print(PrintStream stream, byte[] bytes, int length) {
    String text = new String(bytes, 0, length, ISO_8859_1);
    int lines = text.lastIndexOf('\n') + 1;
    if (lines > 0) {
      scan(text.substring(0, lines));
      stream.write(bytes, 0, lines);
      stream.flush();
      remind();
    }
    scan(text.substring(lines));
    stream.write(bytes, lines, length - lines);
    stream.flush();
  }

  /** The driver's output has ended or broken off, perhaps within a line. */
  void end() {
    if (displaced) {
      stderr.println();
    }
    remind();
  }

  private void scan(String text) {
    String seen = tail + text;
    displaced |= ID.matcher(seen).results().anyMatch(found -> !found.group().equals(id));
    tail = seen.substring(Math.max(0, seen.length() - TAIL));
  }

  private void remind() {
    if (displaced) {
      stderr.println("This application is " + id);
      stderr.flush();
    }
    displaced = false;
    tail = "";
  }
}
