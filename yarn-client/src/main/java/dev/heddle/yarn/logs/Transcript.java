package dev.heddle.yarn.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import dev.heddle.driver.text.Epilogue;
import dev.heddle.driver.text.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * Prints each container's stdout and stderr whole, rolled files included. YARN sends files in no
 * useful order, so the files of one container at a time wait in a temporary file.
 */
final class Transcript implements Closeable {
  /**
   * The files that it prints: a stream, the number of a rolled file, and whether that is packed.
   */
  static final Pattern FILE =
      Pattern.compile("(stdout|stderr|" + Epilogue.LOG_NAME + ")(?:\\.(\\d{1,18})(\\.gz)?)?");

  private record Part(String stream, long number, boolean packed, long offset, long length) {}

  private final PrintStream sink;
  private final boolean bare;
  private final FileChannel spool;
  private final List<Part> parts = new ArrayList<>();
  private String container = "";
  private boolean empty = true;

  /**
   * @param bare whether to print only stdout, with no heading and every byte as it is
   */
  Transcript(PrintStream sink, boolean bare) throws IOException {
    this.bare = bare;
    this.sink = sink;
    spool =
        FileChannel.open(
            Files.createTempFile("heddle-logs", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  /** Takes one answer of YARN's: any number of files, each after a header that gives its length. */
  OutputStream newAnswer() {
    return new Answer();
  }

  /** Whether it printed nothing. Known once it is closed. */
  boolean isEmpty() {
    return empty;
  }

  @Override
  public void close() throws IOException {
    try (spool) {
      printContainer();
    }
  }

  private void printContainer() throws IOException {
    parts.sort(Comparator.comparingLong(Part::number));
    for (String stream : List.of("stdout", "stderr", Epilogue.LOG_NAME)) {
      List<Part> ofStream = parts.stream().filter(part -> part.stream().equals(stream)).toList();
      if (bare) {
        for (Part part : stream.equals("stdout") ? ofStream : List.<Part>of()) {
          copy(part, sink);
        }
      } else if (!ofStream.isEmpty()) {
        sink.println(
            Terminal.plain((empty ? "" : "\n") + "==> " + container + ": " + stream + " <=="));
        empty = false;
        try (OutputStream out = new PlainLines(sink)) {
          for (Part part : ofStream) {
            copy(part, out);
          }
        }
      }
    }
    parts.clear();
    spool.truncate(0);
  }

  private void copy(Part part, OutputStream out) throws IOException {
    InputStream in =
        ByteStreams.limit(Channels.newInputStream(spool.position(part.offset())), part.length());
    try {
      (part.packed() ? new GZIPInputStream(in) : in).transferTo(out);
    } catch (EOFException beingRolled) {
      // Until a rolled file is complete, its lines are in the current one too.
    }
  }

  private final class Answer extends OutputStream {
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private String name = "";
    private long length;
    private long remaining;
    private boolean wanted;

    @Override
    public void write(int next) throws IOException {
      write(new byte[] {(byte) next}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
      for (int at = offset; at < offset + count; ) {
        if (remaining > 0) {
          int contents = (int) Math.min(remaining, offset + count - at);
          for (ByteBuffer rest = ByteBuffer.wrap(bytes, at, contents);
              wanted && rest.hasRemaining(); ) {
            spool.write(rest);
          }
          remaining -= contents;
          at += contents;
        } else if (bytes[at++] == '\n') {
          readHeader(line.toString(UTF_8).split(": ?", 2));
          line.reset();
        } else {
          line.write(bytes[at - 1]);
        }
      }
    }

    private void readHeader(String[] field) throws IOException {
      switch (field[0]) {
        case "Container" -> {
          if (!field[1].equals(container)) {
            printContainer();
            container = field[1];
          }
        }
        case "LogType" -> name = field[1];
        case "LogLength" -> length = Long.parseLong(field[1]);
        case "LogContents" -> beginContents();
        default -> {}
      }
    }

    private void beginContents() throws IOException {
      Matcher file = FILE.matcher(name);
      remaining = length;
      wanted = length > 0 && file.matches();
      if (wanted) {
        long number = file.group(2) == null ? Long.MAX_VALUE : Long.parseLong(file.group(2));
        parts.add(new Part(file.group(1), number, file.group(3) != null, spool.position(), length));
      }
    }
  }

  /** Passes on lines, with the characters that would control a terminal replaced. */
  private static final class PlainLines extends OutputStream {
    private static final int LONGEST_LINE = 1 << 20;

    private final PrintStream sink;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    PlainLines(PrintStream sink) {
      this.sink = sink;
    }

    @Override
    public void write(int next) {
      line.write(next);
      if (next == '\n' || line.size() == LONGEST_LINE) {
        close();
      }
    }

    @Override
    public void close() {
      sink.print(Terminal.plain(line.toString(UTF_8).replace("\r\n", "\n")));
      line.reset();
    }
  }
}
