package dev.heddle.yarn.staging;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.files.Connectors;
import dev.heddle.driver.files.Downloads;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.hadoop.S3Access;
import dev.heddle.master.yarn.Background;
import dev.heddle.master.yarn.ContainerFile;
import dev.heddle.master.yarn.ContainerFile.Kind;
import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * An application's directory on the cluster's file system, from which NodeManagers fetch its files.
 * Beside it, {@code .heddle} keeps the archives that the user's applications share.
 */
public final class Staging {
  private static final FsPermission PRIVATE = new FsPermission((short) 0700);
  private static final FsPermission PRIVATE_FILE = new FsPermission((short) 0600);
  private static final Duration UPLOAD_GRACE = Duration.ofSeconds(5);
  private static final int PARALLEL_UPLOADS = 8;

  interface Step {
    void run() throws IOException;
  }

  private final Configuration configuration;

  /** Not the instance that Hadoop shares, which the program may close. */
  private final FileSystem fileSystem;

  private final Path directory;
  private final Path cache;

  /** Whether the directory is under {@code spark.yarn.stagingDir}, where other users may write. */
  private final boolean inSharedPlace;

  /** Held while files are being created or tidied. */
  private final ReentrantLock creating = new ReentrantLock();

  private volatile boolean deleted;

  private Staging(
      Configuration configuration, FileSystem fileSystem, Path directory, boolean inSharedPlace) {
    this.configuration = configuration;
    this.fileSystem = fileSystem;
    this.directory = directory;
    this.cache = new Path(directory.getParent().getParent(), ".heddle");
    this.inSharedPlace = inSharedPlace;
  }

  /** Creates nothing yet. */
  public static Staging of(String applicationId, Settings settings, Configuration configuration)
      throws IOException {
    Optional<String> shared = settings.find(YarnSettings.STAGING_DIRECTORY);
    String below = ".sparkStaging/" + applicationId;
    if (shared.isPresent()) {
      Path home = new Path(shared.get(), UserGroupInformation.getCurrentUser().getShortUserName());
      return at(new Path(home, below).toUri(), configuration);
    }
    FileSystem fileSystem = FileSystem.newInstance(configuration);
    return new Staging(
        configuration, fileSystem, new Path(fileSystem.getHomeDirectory(), below), false);
  }

  public static Staging at(URI directory, Configuration configuration) throws IOException {
    FileSystem fileSystem = FileSystem.newInstance(directory, configuration);
    return new Staging(
        configuration, fileSystem, fileSystem.makeQualified(new Path(directory)), true);
  }

  public URI directory() {
    return directory.toUri();
  }

  FileSystem fileSystem() {
    return fileSystem;
  }

  Path cache() {
    return cache;
  }

  /** Runs a step while keeping the directory from being deleted. Throws if it already has been. */
  void unlessDeleted(Step step) throws IOException {
    creating.lock();
    try {
      requireNotDeleted();
      step.run();
    } finally {
      creating.unlock();
    }
  }

  /** Creates the directory, and returns all that a container needs, Heddle included. */
  public List<ContainerFile> create(List<Resource> resources, Settings settings)
      throws IOException {
    creating.lock();
    try {
      requireNotDeleted();
      return fill(resources, settings.find(ApplicationSettings.SCALA_VERSION));
    } finally {
      creating.unlock();
    }
  }

  private List<ContainerFile> fill(List<Resource> resources, Optional<ScalaVersion> scala)
      throws IOException {
    Background<List<CachedArchive>> archives =
        Background.start("staging", () -> CachedArchive.all(scala));
    try {
      fileSystem.mkdirs(directory, PRIVATE);
    } catch (IOException e) {
      throw new IOException(
          "Cannot create "
              + directory
              + ": "
              + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
              + ". Set spark.yarn.stagingDir to a directory that you may write to.",
          e);
    }
    String[] names = archives.await().stream().map(CachedArchive::fileName).toArray(String[]::new);
    Path claim = new Path(directory, Claim.name(names));
    fileSystem.mkdirs(claim, PRIVATE);
    // With a workflow's tokens, the file system's user is not the user of this JVM.
    Ownership ownership = new Ownership(fileSystem, fileSystem.getFileStatus(claim).getOwner());
    // Another user may have created these directories first.
    ownership.requireOwn(directory);
    ownership.requireOwn(directory.getParent());
    if (inSharedPlace) {
      ownership.requireOwnOrGiven(cache.getParent());
    }
    Background<List<ContainerFile>> shared =
        Background.start(
            "staging",
            () -> {
              List<ContainerFile> all = new ArrayList<>();
              for (CachedArchive archive : archives.await()) {
                all.add(cached(archive, ownership));
              }
              ownership.requireUnalterable(fileSystem.getFileStatus(cache));
              all.addAll(s3Access());
              return all;
            });
    List<ContainerFile> files = new ArrayList<>();
    try {
      files.addAll(upload(resources, "submitted"));
    } finally {
      files.addAll(shared.await());
    }
    return files;
  }

  /**
   * Copies resources into folders whose names start with {@code batch}. No copy is still under way
   * when it returns or throws.
   */
  public List<ContainerFile> upload(List<Resource> resources, String batch) throws IOException {
    ContainerFile[] files = new ContainerFile[resources.size()];
    AtomicInteger next = new AtomicInteger();
    List<Background<?>> workers = new ArrayList<>();
    while (workers.size() < Math.min(PARALLEL_UPLOADS, files.length)) {
      workers.add(
          Background.start(
              "staging",
              () -> {
                for (int i = next.getAndIncrement(); i < files.length; i = next.getAndIncrement()) {
                  files[i] = upload(resources.get(i), batch + "-" + i);
                }
                return files;
              }));
    }
    IOException failure = null;
    for (Background<?> worker : workers) {
      try {
        worker.await();
      } catch (IOException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
    return List.of(files);
  }

  /** Removes the directory for good, even while it is being filled. */
  public void delete() throws IOException {
    deleted = true;
    if (!Uninterruptibles.tryLockUninterruptibly(creating, UPLOAD_GRACE)) {
      // This breaks off the uploads, noisily. A new one may recreate the directory.
      fileSystem.delete(directory, true);
      creating.lock();
    }
    try (fileSystem) {
      fileSystem.delete(directory, true);
    } finally {
      creating.unlock();
    }
  }

  void requireNotDeleted() throws IOException {
    if (deleted) {
      throw new IOException("The submission was stopped.");
    }
  }

  private ContainerFile upload(Resource resource, String folder) throws IOException {
    requireNotDeleted();
    if (resource.isOnEveryNode()) {
      return new ContainerFile(resource.name(), Kind.ON_NODE, resource.location(), 0, 0);
    }
    boolean here = resource.isOnThisMachine() || resource.isOnTheWeb();
    Path path =
        new Path(
            resource.isOnTheWeb()
                ? Downloads.ofWeb(resource).toFile().toURI()
                : resource.location());
    FileSystem source =
        here
            ? FileSystem.getLocal(configuration).getRaw()
            : Connectors.reopen(resource.location(), configuration);
    if (here || !source.getUri().equals(fileSystem.getUri())) {
      // Keep the source's name, which Log4j and YARN go by, except for characters that break YARN's
      // script.
      String name = resource.sourceName().replaceAll("[^\\w.+-]|^\\.", "_");
      Path copy = new Path(directory, folder + "/" + name);
      FileUtil.copy(source, path, fileSystem, copy, false, configuration);
      path = copy;
    }
    Kind kind = resource.kind() == Resource.Kind.ARCHIVE ? Kind.ARCHIVE : Kind.FILE;
    return describe(resource.name(), kind, fileSystem.getFileStatus(path));
  }

  /** The file with this environment's AWS keys, if it has any. */
  private List<ContainerFile> s3Access() throws IOException {
    Map<String, String> access = S3Access.ofEnvironment();
    if (access.isEmpty()) {
      return List.of();
    }
    requireNotDeleted();
    Configuration content = new Configuration(false);
    access.forEach(content::set);
    Path path = new Path(directory, S3Access.FILE);
    try (OutputStream out = FileSystem.create(fileSystem, path, PRIVATE_FILE)) {
      content.writeXml(out);
    }
    return List.of(describe(S3Access.FILE, Kind.FILE, fileSystem.getFileStatus(path)));
  }

  private ContainerFile cached(CachedArchive archive, Ownership ownership) throws IOException {
    Path path = new Path(cache, archive.fileName());
    FileStatus status;
    try {
      status = fileSystem.getFileStatus(path);
    } catch (FileNotFoundException e) {
      Path draft = new Path(directory, path.getName());
      try (OutputStream out = new BufferedOutputStream(fileSystem.create(draft), 1 << 16)) {
        archive.writeTo(out, () -> deleted);
      }
      requireNotDeleted();
      fileSystem.setPermission(draft, PRIVATE_FILE);
      fileSystem.mkdirs(cache, PRIVATE);
      // If this fails, another submission has just put the same content there.
      fileSystem.rename(draft, path);
      status = fileSystem.getFileStatus(path);
    }
    ownership.requireUnalterable(status);
    return describe(archive.name(), Kind.CACHED_ARCHIVE, status);
  }

  private static ContainerFile describe(String name, Kind kind, FileStatus status) {
    return new ContainerFile(
        name, kind, status.getPath().toUri(), status.getLen(), status.getModificationTime());
  }
}
