package dev.heddle.dataflow.hadoop;

import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Tells where one commit can replace another. An object store renames by copying, and a copy that a
 * killed task began may land after the commit that was to replace it.
 */
final class Renames {
  /** Hadoop has no way to ask a file system, so any other is taken for an object store. */
  private static final Set<String> ATOMIC = Set.of("file", "hdfs", "webhdfs", "swebhdfs");

  private Renames() {}

  /** The path must exist. */
  static boolean areAtomicAt(Path path, FileSystem files) throws IOException {
    String scheme = files.getUri().getScheme();
    return ATOMIC.contains(
        scheme.equals("viewfs") ? files.resolvePath(path).toUri().getScheme() : scheme);
  }
}
