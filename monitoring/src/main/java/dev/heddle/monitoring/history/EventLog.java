package dev.heddle.monitoring.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.text.Terminal;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** One application attempt's event log. A failure to write ends the log, not the application. */
public final class EventLog {
  private static final int BLOCK_BYTES = 32 << 10;

  /** The default of the LZ4 block format's reader. */
  private static final int CHECKSUM_SEED = 0x9747b28c;

  private static final long FLUSH_MILLIS = 5000;

  private record Open(Path name, FSDataOutputStream file, OutputStream out) {}

  private final FileSystem fileSystem;
  private final Path directory;
  private final boolean compressed;
  private final SparkEvents events;
  private @Nullable Open open;
  private boolean unflushed;
  private long flushTime;

  /** Refuses a directory that does not exist, before anything has been submitted. */
  public EventLog(Settings settings, Configuration configuration) throws IOException {
    Path given = new Path(settings.get(MonitoringSettings.EVENT_LOG_DIRECTORY));
    directory =
        given.toUri().getScheme() != null
            ? given
            : new Path(new File(given.toString()).getAbsoluteFile().toURI());
    // A shutdown hook finishes the log, so Hadoop's hook must not close the file system first.
    configuration.setBoolean("fs.automatic.close", false);
    FileSystem own = FileSystem.newInstance(directory.toUri(), configuration);
    fileSystem = own instanceof LocalFileSystem local ? local.getRaw() : own;
    if (!fileSystem.exists(directory) || !fileSystem.getFileStatus(directory).isDirectory()) {
      own.close();
      throw new InvalidSettingException(
          "spark.eventLog.dir is "
              + directory
              + ", which is not a directory. Create it, or name another.");
    }
    compressed = settings.get(MonitoringSettings.EVENT_LOG_COMPRESSION);
    events = new SparkEvents(settings, UserGroupInformation.getCurrentUser().getShortUserName());
  }

  public synchronized void write(Event event) {
    try {
      if (event instanceof Event.ApplicationStarted started) {
        open = create(started);
      }
      Open log = open;
      if (log == null) {
        return;
      }
      for (String line : events.lines(event)) {
        log.out().write((line + "\n").getBytes(UTF_8));
        unflushed = true;
      }
      if (event instanceof Event.ApplicationEnded) {
        finish(log);
      }
    } catch (IOException e) {
      giveUp(e);
    }
  }

  /** Every few seconds, lets the History Server see how far the application has come. */
  public synchronized void flushIfDue(long now) {
    Open log = open;
    if (log != null && unflushed && now >= flushTime) {
      unflushed = false;
      flushTime = now + FLUSH_MILLIS;
      try {
        log.out().flush();
        // An object store shows a file only once it is closed.
        if (log.file().hasCapability(StreamCapabilities.HFLUSH)) {
          log.file().hflush();
        }
      } catch (IOException e) {
        giveUp(e);
      }
    }
  }

  private Open create(Event.ApplicationStarted started) throws IOException {
    String attempt = started.attemptId() == null ? "" : "_" + started.attemptId();
    Path name = new Path(directory, started.applicationId() + attempt + (compressed ? ".lz4" : ""));
    if (fileSystem.exists(name)) {
      throw new IOException(name + " holds the log of an earlier SparkContext");
    }
    FSDataOutputStream file =
        FileSystem.create(fileSystem, inProgress(name), new FsPermission((short) 0660));
    OutputStream out =
        compressed
            ? new LZ4BlockOutputStream(
                file,
                BLOCK_BYTES,
                LZ4Factory.safeInstance().fastCompressor(),
                XXHashFactory.safeInstance().newStreamingHash32(CHECKSUM_SEED).asChecksum(),
                true)
            : file;
    return new Open(name, file, out);
  }

  private static Path inProgress(Path name) {
    return name.suffix(".inprogress");
  }

  private void finish(Open log) throws IOException {
    open = null;
    try (fileSystem) {
      log.out().close();
      if (!fileSystem.rename(inProgress(log.name()), log.name())) {
        throw new IOException("Cannot rename " + inProgress(log.name()));
      }
    }
  }

  private void giveUp(IOException cause) {
    open = null;
    Terminal.say(
        "Warning: no further events are logged in " + directory + ": " + cause.getMessage());
  }
}
