package dev.heddle.bootstrap.loading;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The directory in which this JVM finds the application's files and unpacked archives. */
public final class ApplicationFiles {
  /** A system property that is true in a YARN container. */
  public static final String IN_CONTAINER = "heddle.container";

  private static @Nullable Path root;

  private ApplicationFiles() {}

  /** A container's working directory; elsewhere a private directory that is removed at exit. */
  public static synchronized Path root() {
    if (root == null) {
      root = Boolean.getBoolean(IN_CONTAINER) ? Path.of("").toAbsolutePath() : temporary();
    }
    return root;
  }

  /** Removes a file or a tree, if it exists, without following links. */
  public static void delete(Path tree) throws IOException {
    if (!Files.isDirectory(tree)) {
      Files.deleteIfExists(tree);
      return;
    }
    try (Stream<Path> paths = Files.walk(tree)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  private static Path temporary() {
    try {
      Path directory = Files.createTempDirectory("heddle-files-");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> deleteAtExit(directory)));
      return directory;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void deleteAtExit(Path directory) {
    try {
      delete(directory);
    } catch (IOException e) {
      System.err.println("Warning: could not remove " + directory + ": " + e);
    }
  }
}
