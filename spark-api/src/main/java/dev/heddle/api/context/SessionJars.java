package dev.heddle.api.context;

import dev.heddle.bootstrap.loading.ApplicationFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The code that SQL's sessions add. Spark 4 gives each session a class loader, where Heddle has one
 * for all. So this refuses a second version of a class, which would never be the one that runs. Not
 * thread-safe.
 */
final class SessionJars {
  /** The owner of what is added outside any session. */
  static final String CONTEXT = "";

  private static final Pattern NEVER_LOADED =
      Pattern.compile("META-INF/.*|.*/|module-info.class|(?i:LICENSE|NOTICE|README|about)[^/]*");

  /**
   * A session that keeps its own jars and files.
   *
   * @param classes the directory of the single classes that it adds, which may not exist
   */
  record Session(String id, @Nullable Path classes) {}

  private record Version(long checksum, String owner, Path source) {}

  private final Map<String, Version> versions = new HashMap<>();
  private final ClassLoader application;

  SessionJars(ClassLoader application) {
    this.application = application;
  }

  /** Notes what is in a jar, and tells whether any of it is new. */
  boolean admit(Path jar, String owner) throws IOException {
    Map<String, Version> found = new HashMap<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      zip.stream()
          .forEach(entry -> found.put(entry.getName(), new Version(entry.getCrc(), owner, jar)));
    } catch (ZipException | FileNotFoundException notAJar) {
      return true;
    }
    return admit(found);
  }

  /** Copies a jar, since a session's own files are deleted with the session. */
  static Path keep(Path jar) throws IOException {
    return Files.copy(jar, newPlace(String.valueOf(jar.getFileName())));
  }

  /** A jar of the session's single classes, if it has any new ones. */
  Optional<Path> packNewClasses(Path directory) throws IOException {
    Map<String, byte[]> classes = new HashMap<>();
    Map<String, Version> found = new HashMap<>();
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = directory.relativize(file).toString();
        byte[] bytes = Files.readAllBytes(file);
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        classes.put(name, bytes);
        // Each version is its own owner, so that a session that replaces a class is refused too.
        found.put(name, new Version(checksum.getValue(), "" + checksum.getValue(), file));
      }
    }
    if (!admit(found)) {
      return Optional.empty();
    }
    Path jar = newPlace("classes.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
    return Optional.of(jar);
  }

  private boolean admit(Map<String, Version> found) {
    boolean anyNew = false;
    for (Map.Entry<String, Version> entry : found.entrySet()) {
      Version earlier = versions.get(entry.getKey());
      Version version = entry.getValue();
      if (earlier == null || earlier.checksum() != version.checksum()) {
        anyNew = true;
        if (earlier != null && !earlier.owner().equals(version.owner())) {
          refuseIfLoadable(entry.getKey(), earlier, version);
        }
      }
    }
    found.forEach(versions::putIfAbsent);
    return anyNew;
  }

  /** A name in Spark's own jars is let through, since that copy wins in every session anyway. */
  private void refuseIfLoadable(String name, Version earlier, Version version) {
    ClassLoader sparks = application.getParent();
    if (!NEVER_LOADED.matcher(name).matches()
        && (sparks == null || sparks.getResource(name) == null)) {
      throw new IllegalArgumentException(
          ("%s has another version of %s than %s, which was added earlier. On Heddle all sessions"
                  + " share their classes. Rename the class, or run a separate application.")
              .formatted(version.source(), name, earlier.source()));
    }
  }

  private static Path newPlace(String name) throws IOException {
    Path directory = Files.createTempDirectory(ApplicationFiles.root(), "__heddle_");
    // Executors put every jar in one directory, so its name must be unique.
    return directory.resolve(directory.getFileName() + "_" + name);
  }
}
