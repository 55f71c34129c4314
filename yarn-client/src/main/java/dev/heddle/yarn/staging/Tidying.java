package dev.heddle.yarn.staging;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.heddle.bootstrap.jvm.Daemons;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.slf4j.LoggerFactory;

/**
 * Removes what the user's earlier applications left: the staging directories of those that were
 * killed, and cached archives that none needs. It runs beside a later application, once that is
 * under way, and leaves alone whatever it is unsure of.
 */
public final class Tidying {
  /** What the ResourceManager says of an application. */
  public enum Fate {
    LIVE,
    ENDED,
    /** Forgotten, not yet submitted, or another cluster's. */
    UNKNOWN
  }

  /** Asks the ResourceManager. */
  public interface Register {
    Fate fateOf(ApplicationId id) throws IOException;
  }

  private static final Duration START_UP = Duration.ofSeconds(2);
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration LONGEST_STAGING = Duration.ofDays(1);

  /** How long an unused archive is kept, so that alternating between two builds uploads nothing. */
  private static final Duration ARCHIVE_LIFE = Duration.ofDays(7);

  /**
   * The suffix of an empty file whose time is an archive's last use. The archive's own time must
   * not change, since YARN checks it.
   */
  private static final String USE_MARK = ".used";

  private static final Duration MARK_LIFE = Duration.ofDays(1);

  private final Staging staging;
  private final FileSystem fileSystem;
  private final Path own;
  private final Register register;
  private final CountDownLatch hurried = new CountDownLatch(1);
  private final Thread thread;

  /** {@code staging} belongs to the running application, not to those that are tidied away. */
  public Tidying(Staging staging, Register register) {
    this.staging = staging;
    this.fileSystem = staging.fileSystem();
    this.own = new Path(staging.directory());
    this.register = register;
    this.thread = Daemons.of("tidying", this::run);
  }

  public void start() {
    thread.start();
  }

  /** For a JVM that is about to exit: tidies now, and waits a few seconds at most. */
  public void hurry() {
    hurried.countDown();
    Uninterruptibles.joinUninterruptibly(thread, PATIENCE);
  }

  private void run() {
    try {
      hurried.await(START_UP.toMillis(), TimeUnit.MILLISECONDS);
      staging.unlessDeleted(this::tidy);
    } catch (IOException | InterruptedException | RuntimeException e) {
      // Most often this application has ended first. The next one tries again.
      LoggerFactory.getLogger(Tidying.class).debug("Stopped tidying", e);
    }
  }

  void tidy() throws IOException {
    Map<String, Long> times = new HashMap<>();
    List<Path> archives = new ArrayList<>();
    for (FileStatus file : fileSystem.listStatus(staging.cache())) {
      times.put(file.getPath().getName(), file.getModificationTime());
      if (CachedArchive.isOne(file)) {
        archives.add(file.getPath());
      }
    }
    List<String> used = Claim.in(fileSystem, own).map(Claim::archives).orElse(List.of());
    for (Path archive : archives) {
      if (used.contains(archive.getName()) && isOlder(lastUse(archive, times), MARK_LIFE)) {
        fileSystem.create(archive.suffix(USE_MARK), true).close();
      }
    }
    Set<String> needed = new HashSet<>();
    for (Claim claim : claims()) {
      // Stop promptly, since the application's own end waits for this thread.
      staging.requireNotDeleted();
      if (isAbandoned(claim)) {
        fileSystem.delete(claim.stagingDirectory(), true);
      } else {
        needed.addAll(claim.archives());
      }
    }
    archives.removeIf(
        archive ->
            needed.contains(archive.getName()) || !isOlder(lastUse(archive, times), ARCHIVE_LIFE));
    if (!archives.isEmpty()) {
      remove(archives);
    }
  }

  private static long lastUse(Path archive, Map<String, Long> times) {
    return Math.max(
        times.getOrDefault(archive.getName(), 0L),
        times.getOrDefault(archive.getName() + USE_MARK, 0L));
  }

  private List<Claim> claims() throws IOException {
    List<Claim> claims = new ArrayList<>();
    for (FileStatus directory : fileSystem.listStatus(own.getParent())) {
      staging.requireNotDeleted();
      Claim.in(fileSystem, directory.getPath()).ifPresent(claims::add);
    }
    return claims;
  }

  private boolean isAbandoned(Claim claim) throws IOException {
    ApplicationId id = ApplicationId.fromString(claim.stagingDirectory().getName());
    ApplicationId ownId = ApplicationId.fromString(own.getName());
    if (id.equals(ownId)) {
      return false;
    }
    return switch (register.fateOf(id)) {
      case LIVE -> false;
      case ENDED -> true;
      // Two clusters may share a file system, so only this ResourceManager's own ids count.
      case UNKNOWN ->
          id.getClusterTimestamp() == ownId.getClusterTimestamp()
              && isOlder(claim.made(), LONGEST_STAGING);
    };
  }

  /**
   * Moves archives aside, reads the claims again, and deletes only those still unclaimed. A
   * submission makes its claim before it looks for an archive, so one that found it just before the
   * move gets it back.
   */
  private void remove(List<Path> archives) throws IOException {
    List<Path> moved = new ArrayList<>();
    List<Path> unwanted = List.of();
    try {
      for (Path archive : archives) {
        if (fileSystem.rename(archive, aside(archive))) {
          moved.add(archive);
        }
      }
      Set<String> claimed = new HashSet<>();
      claims().forEach(claim -> claimed.addAll(claim.archives()));
      unwanted = moved.stream().filter(archive -> !claimed.contains(archive.getName())).toList();
    } finally {
      moved.removeAll(unwanted);
      for (Path archive : moved) {
        fileSystem.rename(aside(archive), archive);
      }
    }
    for (Path archive : unwanted) {
      fileSystem.delete(aside(archive), false);
      fileSystem.delete(archive.suffix(USE_MARK), false);
    }
  }

  private Path aside(Path archive) {
    return new Path(own, archive.getName());
  }

  private static boolean isOlder(long time, Duration age) {
    return time < System.currentTimeMillis() - age.toMillis();
  }
}
