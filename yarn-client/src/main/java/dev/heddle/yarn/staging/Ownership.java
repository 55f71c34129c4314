package dev.heddle.yarn.staging;

import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;

/** Refuses files through which somebody else could put code into {@code user}'s containers. */
record Ownership(FileSystem fileSystem, String user) {
  /** Object stores have no owners to check. */
  private static final Set<String> SCHEMES_WITH_OWNERS = Set.of("hdfs", "viewfs", "file");

  void requireOwn(Path path) throws IOException {
    require(fileSystem.getFileStatus(path).getOwner().equals(user), path);
  }

  /** Like {@link #requireOwn}, but accepts the parent's owner, who could replace it anyway. */
  void requireOwnOrGiven(Path path) throws IOException {
    String owner = fileSystem.getFileStatus(path).getOwner();
    require(
        owner.equals(user) || owner.equals(fileSystem.getFileStatus(path.getParent()).getOwner()),
        path);
  }

  void requireUnalterable(FileStatus status) throws IOException {
    FsPermission permission = status.getPermission();
    require(
        status.getOwner().equals(user)
            && !permission.getGroupAction().implies(FsAction.WRITE)
            && !permission.getOtherAction().implies(FsAction.WRITE),
        status.getPath());
  }

  private void require(boolean safe, Path path) throws IOException {
    if (!safe && SCHEMES_WITH_OWNERS.contains(path.toUri().getScheme())) {
      throw new IOException(
          "Another user could have changed "
              + path
              + ". Delete it and submit again, or choose another spark.yarn.stagingDir.");
    }
  }
}
