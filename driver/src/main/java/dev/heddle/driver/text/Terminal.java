package dev.heddle.driver.text;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Heddle's own lines on standard error, above live ones such as progress bars. Thread-safe. */
public final class Terminal {
  private static final String ERASE_BELOW = "\033[J";
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";
  private static final Object SCREEN = new Object();

  /** Standard error as it was before the streams were shared; null until live lines are shown. */
  private static @Nullable PrintStream screen;

  private static boolean showing;
  private static boolean withinLine;

  private Terminal() {}

  /** Prints whole lines. */
  public static void say(String text) {
    System.err.println(plain(text));
  }

  /** Replaces the characters that would control a terminal, or reorder its text. */
  public static String plain(String text) {
    char[] characters = text.toCharArray();
    for (int index = 0; index < characters.length; index++) {
      char next = characters[index];
      boolean reorders = (next >= 0x202a && next <= 0x202e) || (next >= 0x2066 && next <= 0x2069);
      if (reorders || (Character.isISOControl(next) && next != '\n' && next != '\t')) {
        characters[index] = '?';
      }
    }
    return new String(characters);
  }

  /** Like {@link #plain}, for text of the program's that must fit on part of one line. */
  public static String phrase(String text, int longest) {
    return plain(shorten(text, longest)).replace('\n', ' ').replace('\t', ' ');
  }

  public static String shorten(String text, int longest) {
    return text.length() <= longest ? text : text.substring(0, longest - 3) + "...";
  }

  /** Whether standard error is a terminal that can redraw lines. */
  static boolean isInteractive() {
    if (System.getenv().getOrDefault("TERM", "dumb").equals("dumb")) {
      return false;
    }
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException notLinux) {
      return System.console() != null;
    }
  }

  /**
   * Replaces the live lines. The cursor stays above them, and anything that the JVM prints erases
   * them first, so that they never mix with the program's output.
   */
  static void show(List<String> lines) {
    synchronized (SCREEN) {
      if (lines.isEmpty()) {
        erase();
      } else if (screen != null && !withinLine) {
        String up = "\033[A".repeat(lines.size() - 1);
        screen.print(ERASE_BELOW + WRAP_OFF + String.join("\n", lines) + WRAP_ON + "\r" + up);
        screen.flush();
        showing = true;
      }
    }
  }

  /** Makes the standard streams erase the live lines. Call it before {@link #show}. */
  static void shareScreen() {
    synchronized (SCREEN) {
      if (screen == null) {
        screen = System.err;
        System.setOut(new PrintStream(new Erasing(System.out), true));
        System.setErr(new PrintStream(new Erasing(System.err), true));
      }
    }
  }

  private static void erase() {
    if (showing && screen != null) {
      screen.print(ERASE_BELOW);
      screen.flush();
      showing = false;
    }
  }

  private static final class Erasing extends OutputStream {
    private final PrintStream stream;

    Erasing(PrintStream stream) {
      this.stream = stream;
    }

    @Override
    public void write(int next) throws IOException {
      write(new byte[] {(byte) next}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (length > 0) {
        synchronized (SCREEN) {
          erase();
          withinLine = bytes[offset + length - 1] != '\n';
          stream.write(bytes, offset, length);
          if (stream.checkError()) {
            throw new IOException("The stream is closed");
          }
        }
      }
    }
  }
}
