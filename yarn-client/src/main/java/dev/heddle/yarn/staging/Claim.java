package dev.heddle.yarn.staging;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/**
 * An empty directory in a staging directory. It marks the staging directory as Heddle's and not
 * Spark's, and its name lists the cached archives that the application needs.
 *
 * @param made in epoch milliseconds
 */
record Claim(Path stagingDirectory, long made, List<String> archives) {
  private static final String PREFIX = "heddle+";

  /** A claim's name, with a random part so that nobody else can have made it first. */
  static String name(String... archives) {
    return PREFIX + UUID.randomUUID() + "+" + String.join("+", archives);
  }

  /** None if the directory is Spark's or another user's, or is gone. */
  static Optional<Claim> in(FileSystem fileSystem, Path stagingDirectory) throws IOException {
    try {
      for (FileStatus entry : fileSystem.listStatus(stagingDirectory)) {
        String name = entry.getPath().getName();
        if (name.startsWith(PREFIX)) {
          List<String> words = List.of(name.split("\\+", -1));
          return Optional.of(
              new Claim(
                  stagingDirectory, entry.getModificationTime(), words.subList(2, words.size())));
        }
      }
      return Optional.empty();
    } catch (FileNotFoundException | AccessControlException notOurs) {
      return Optional.empty();
    }
  }
}
