package dev.heddle.bootstrap.logging;

import dev.heddle.bootstrap.settings.LogSettings;
import dev.heddle.bootstrap.settings.Settings;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongSupplier;
import java.util.zip.GZIPOutputStream;

/**
 * An executor's stdout or stderr file, copied to {@code name.1}, {@code name.2} and so on as it
 * grows or ages. The file itself is emptied in place, because the JVM holds it open too.
 */
public final class RollingOutput extends OutputStream {
  /** The system property that names a container's log directory. */
  public static final String LOG_DIRECTORY = "spark.yarn.app.container.log.dir";

  private final Path file;
  private final FileOutputStream out;
  private final LongSupplier millisecondClock;
  private final long maximumBytes;
  private final long maximumAge;
  private final int retained;
  private final boolean compress;
  private final Deque<Path> rolled = new ArrayDeque<>();
  private long rolls;
  private long bytes;
  private long startedAt;

  RollingOutput(Path file, Settings settings, LongSupplier millisecondClock) throws IOException {
    boolean bySize = settings.get(LogSettings.ROLLING_STRATEGY).equals("size");
    this.file = file;
    this.out = new FileOutputStream(file.toFile(), true);
    this.millisecondClock = millisecondClock;
    this.maximumBytes = bySize ? settings.get(LogSettings.ROLLING_SIZE) : Long.MAX_VALUE;
    this.maximumAge =
        bySize ? Long.MAX_VALUE : settings.get(LogSettings.ROLLING_INTERVAL).toMillis();
    this.retained = settings.get(LogSettings.ROLLING_RETAINED);
    this.compress = settings.get(LogSettings.ROLLING_COMPRESSION);
    this.bytes = Files.size(file);
    this.startedAt = millisecondClock.getAsLong();
  }

  /** Takes over System.out and System.err in a container, if the settings ask for rolling. */
  public static void install(Settings settings) {
    String directory = System.getProperty(LOG_DIRECTORY);
    if (directory != null && settings.contains(LogSettings.ROLLING_STRATEGY)) {
      System.setOut(open(Path.of(directory, "stdout"), settings));
      System.setErr(open(Path.of(directory, "stderr"), settings));
    }
  }

  private static PrintStream open(Path file, Settings settings) {
    try {
      OutputStream rolling = new RollingOutput(file, settings, System::currentTimeMillis);
      return new PrintStream(rolling, true, Charset.defaultCharset());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] buffer, int offset, int length) throws IOException {
    long now = millisecondClock.getAsLong();
    if (bytes > 0 && (bytes + length > maximumBytes || now - startedAt >= maximumAge)) {
      roll();
    }
    if (bytes == 0) {
      startedAt = now;
    }
    out.write(buffer, offset, length);
    bytes += length;
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private void roll() throws IOException {
    Path copy = Path.of(file + "." + ++rolls + (compress ? ".gz" : ""));
    try (OutputStream plain = Files.newOutputStream(copy);
        OutputStream target = compress ? new GZIPOutputStream(plain) : plain) {
      Files.copy(file, target);
    }
    // Use a new stream, since an interrupted task would close the old one's channel for good.
    new FileOutputStream(file.toFile()).close();
    bytes = 0;
    rolled.add(copy);
    if (retained >= 0 && rolled.size() > retained) {
      Files.deleteIfExists(rolled.remove());
    }
  }
}
