package dev.heddle.dataflow.hadoop;

import dev.heddle.types.language.Unchecked;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.security.Principal;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Hadoop's local file system, except that it asks the JDK for permissions. Without its native
 * library, Hadoop starts {@code chmod} for each file that it writes and {@code ls} for each that it
 * lists.
 */
public class DirectLocalFileSystem extends LocalFileSystem {
  public DirectLocalFileSystem() {
    super(new Raw());
  }

  private static final class Raw extends RawLocalFileSystem {
    private static final int PERMISSION_BITS = 01777;

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      java.nio.file.Path file = pathToFile(path).toPath();
      // Like chmod, keep a directory's set-group-id bit.
      int kept =
          Files.isDirectory(file) ? (Integer) Files.getAttribute(file, "unix:mode") & 06000 : 0;
      Files.setAttribute(file, "unix:mode", kept | permission.toShort());
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      FileStatus basic = super.getFileStatus(path);
      try {
        Map<String, Object> unix =
            Files.readAttributes(pathToFile(path).toPath(), "unix:mode,owner,group");
        return new FileStatus(
            basic.getLen(),
            basic.isDirectory(),
            basic.getReplication(),
            basic.getBlockSize(),
            basic.getModificationTime(),
            basic.getAccessTime(),
            new FsPermission((short) (Unchecked.<Integer>cast(unix.get("mode")) & PERMISSION_BITS)),
            Unchecked.<Principal>cast(unix.get("owner")).getName(),
            Unchecked.<Principal>cast(unix.get("group")).getName(),
            basic.getPath());
      } catch (NoSuchFileException deletedMeanwhile) {
        throw new FileNotFoundException("File " + path + " does not exist");
      }
    }
  }
}
