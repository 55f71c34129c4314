package dev.heddle.yarn.home;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Files in the user's cache directory, of which any can be made again. */
public final class UserCache {
  private UserCache() {}

  /** A directory in the user's cache, or empty if spark-class found no cache. */
  public static Optional<Path> directory(String name, Map<String, String> environment) {
    String root = environment.getOrDefault("HEDDLE_USER_CACHE", "");
    return root.isEmpty() ? Optional.empty() : Optional.of(Path.of(root, name));
  }

  /** A text that changes when one of the files does. */
  public static String stamps(List<Path> files) {
    StringBuilder stamps = new StringBuilder();
    for (Path path : files) {
      File file = path.toFile();
      stamps.append(file.getAbsolutePath()).append('\0').append(file.length());
      stamps.append('\0').append(file.lastModified()).append('\0');
    }
    return stamps.toString();
  }

  /** A name for a text. Two checksums start much faster than a cryptographic hash. */
  public static String digest(String text) {
    long digest = 0;
    for (Checksum checksum : List.of(new CRC32(), new CRC32C())) {
      checksum.update(text.getBytes(StandardCharsets.UTF_8));
      digest = digest << Integer.SIZE | checksum.getValue();
    }
    return Long.toHexString(digest);
  }

  public static Optional<String> read(Path file) throws IOException {
    return Files.isReadable(file)
        ? Optional.of(new String(Files.readAllBytes(file), StandardCharsets.UTF_8))
        : Optional.empty();
  }

  /** Writes a file atomically, and ignores a failure. */
  public static void write(Path file, String text) {
    try {
      Path folder = Files.createDirectories(file.resolveSibling(""));
      Path draft = folder.resolve("draft-" + ProcessHandle.current().pid() + System.nanoTime());
      Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException fullOrReadOnly) {
      // The next run does the work again.
    }
  }
}
