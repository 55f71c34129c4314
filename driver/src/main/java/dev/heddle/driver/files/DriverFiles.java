package dev.heddle.driver.files;

import dev.heddle.bootstrap.loading.ApplicationFiles;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.files.Resource.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
      if (resource.kind() == Kind.ARCHIVE
          && !resource.isOnEveryNode()
          && Files.isRegularFile(source)) {
        Archives.unpack(source, Resources.archiveSuffix(resource), target);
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
    return resource.isOnTheWeb()
        ? Downloads.ofWeb(resource)
        : Downloads.ofFileSystem(resource, settings);
  }

  /** A class of its own, so that Hadoop is loaded only when an archive is unpacked. */
  private static final class Archives {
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
