package dev.heddle.api.context;

import java.io.IOException;
import java.lang.ref.Cleaner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/** Deletes a checkpoint's files once nothing can read them. */
final class CheckpointCleaner {
  private static final Cleaner CLEANER = Cleaner.create();

  private CheckpointCleaner() {}

  static void deleteAfter(Object reader, Path directory, Configuration configuration)
      throws IOException {
    FileSystem files = directory.getFileSystem(configuration);
    CLEANER.register(
        reader,
        () -> {
          try {
            files.delete(directory, true);
          } catch (IOException e) {
            LoggerFactory.getLogger(CheckpointCleaner.class)
                .warn("Could not delete checkpoint {}", directory, e);
          }
        });
  }
}
