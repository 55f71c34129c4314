package dev.heddle.yarn.staging;

import dev.heddle.bootstrap.loading.ApplicationFiles;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.master.yarn.HadoopSettings;
import dev.heddle.yarn.staging.Resource.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;

/** Gives the driver's JVM the resources that YARN would give a container. */
public final class DriverFiles {
  private DriverFiles() {}

  /** The jars among the resources, as files on this machine. */
  public static List<Path> jars(List<Resource> resources, Settings settings) throws IOException {
    List<Path> jars = new ArrayList<>();
    for (Resource resource : resources) {
      if (resource.kind() == Kind.JAR) {
        jars.add(localCopy(resource, settings));
      }
    }
    return jars;
  }

  /** Puts files and unpacked archives where {@code SparkFiles.get} looks, unless they are there. */
  public static void place(List<Resource> resources, Settings settings) throws IOException {
    for (Resource resource : resources) {
      if (resource.kind() == Kind.JAR) {
        continue;
      }
      Path target = ApplicationFiles.root().resolve(resource.name());
      if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
        continue;
      }
      Files.createDirectories(target.resolveSibling(""));
      Path source = localCopy(resource, settings);
      if (resource.kind() == Kind.ARCHIVE && Files.isRegularFile(source)) {
        Transfers.unpack(source, Resources.archiveSuffix(resource), target);
      } else {
        Files.createSymbolicLink(target, source);
      }
    }
  }

  /** The resource itself if it is on this machine, else a download that lasts until exit. */
  public static Path localCopy(Resource resource, Settings settings) throws IOException {
    if (resource.isOnThisMachine()) {
      return Path.of(resource.location().getPath());
    }
    Path copy =
        ApplicationFiles.root()
            .resolve("__heddle_downloads__")
            .resolve(resource.name())
            .resolve(resource.sourceName());
    if (!Files.exists(copy)) {
      Transfers.download(resource, copy, settings);
    }
    return copy;
  }

  /** Apart, so that Hadoop is loaded only when it is used. */
  private static final class Transfers {
    static void download(Resource resource, Path target, Settings settings) throws IOException {
      Configuration configuration = HadoopSettings.forYarn(settings);
      org.apache.hadoop.fs.Path source = new org.apache.hadoop.fs.Path(resource.location());
      FileUtil.copy(
          source.getFileSystem(configuration),
          source,
          FileSystem.getLocal(configuration).getRaw(),
          new org.apache.hadoop.fs.Path(target.toUri()),
          false,
          configuration);
    }

    static void unpack(Path archive, String suffix, Path target) throws IOException {
      try {
        if (suffix.equals(".zip") || suffix.equals(".jar")) {
          FileUtil.unZip(archive.toFile(), target.toFile());
        } else {
          FileUtil.unTar(archive.toFile(), target.toFile());
        }
      } catch (IOException e) {
        throw new IOException("Cannot unpack " + archive + ": " + e.getMessage(), e);
      }
    }
  }
}
