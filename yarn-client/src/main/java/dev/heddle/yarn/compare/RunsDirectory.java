package dev.heddle.yarn.compare;

import dev.heddle.bootstrap.settings.CompareSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.hadoop.HadoopConfigurations;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.security.SecureRandom;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** The new directory of one comparison, laid out as the comparison's job expects. */
final class RunsDirectory {
  private final FileSystem fileSystem;
  private final Path root;
  private final boolean onDefaultFileSystem;

  RunsDirectory(Settings settings) throws IOException {
    Configuration configuration = HadoopConfigurations.forResources(settings);
    String name =
        DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-").format(LocalDateTime.now())
            + HexFormat.of().toHexDigits(new SecureRandom().nextInt());
    Path given;
    try {
      given = new Path(settings.get(CompareSettings.DIRECTORY), name);
    } catch (IllegalArgumentException e) {
      throw new InvalidSettingException(
          CompareSettings.DIRECTORY.key() + " must be a path: " + e.getMessage());
    }
    this.fileSystem = given.getFileSystem(configuration);
    this.root = fileSystem.makeQualified(given);
    this.onDefaultFileSystem = given.toUri().getScheme() == null;
    try {
      // Only the owner may read it, since the outputs lack the permissions of their usual place.
      if (fileSystem.exists(root)
          || !fileSystem.mkdirs(root.getParent())
          || !FileSystem.mkdirs(fileSystem, root, new FsPermission("700"))) {
        throw new IOException("it exists, or its parent is not a directory that you can write to");
      }
    } catch (IOException e) {
      throw new InvalidSettingException(
          "Cannot create %s: %s. Name another place with --conf %s=PATH."
              .formatted(
                  root,
                  String.valueOf(e.getMessage()).lines().findFirst().orElse(""),
                  CompareSettings.DIRECTORY.key()));
    }
  }

  String name() {
    return root.getName();
  }

  URI location() {
    return root.toUri();
  }

  /**
   * The path that replaces the placeholder in a run. It does not exist, but its parent does, and is
   * empty. On the default file system it has no scheme, so that a job may put one before it.
   */
  String newOutputPath(String run) throws IOException {
    fileSystem.mkdirs(new Path(root, run));
    Path out = new Path(root, run + "/out");
    return onDefaultFileSystem ? out.toUri().getPath() : out.toString();
  }

  void keepStandardOutput(String run, java.nio.file.Path printed) throws IOException {
    try (OutputStream out = fileSystem.create(new Path(root, run + ".stdout"), false)) {
      Files.copy(printed, out);
    }
  }

  /** The verdict, and then its reasons. */
  List<String> report() throws IOException {
    try (InputStream in = fileSystem.open(new Path(root, "report.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
