package dev.heddle.yarn.staging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.bootstrap.jvm.AddedJars;
import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.driver.launch.ClusterManager;
import dev.heddle.master.yarn.LaunchContexts;
import dev.heddle.yarn.version.CallersHome;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.zip.CRC32C;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.hadoop.fs.FileStatus;

/**
 * Files that many applications share, shipped as one tar that is named after its content. A tar,
 * because class-data sharing checks the jars' modification times.
 *
 * @param name the directory in a container that it is unpacked to
 * @param fileName what it is called in the cache
 */
record CachedArchive(String name, String fileName, SortedMap<String, File> files) {
  /** Larger files are known by size and time alone, since reading them would slow every start. */
  private static final long CHECKSUM_LIMIT = 1 << 20;

  /** What all of an application's containers need. */
  static List<CachedArchive> all(Optional<ScalaVersion> scala) throws IOException {
    Arrangement arrangement = Arrangement.current();
    List<CachedArchive> archives = new ArrayList<>();
    SortedMap<String, File> added = new TreeMap<>();
    for (Path jar : AddedJars.in(RuntimeLayout.directory())) {
      added.put(jar.toFile().getName(), jar.toFile());
    }
    archives.add(runtime(arrangement, scala, added.keySet()));
    archives.add(configuration());
    if (!added.isEmpty()) {
      archives.add(of(AddedJars.CONTAINER_DIRECTORY, added));
    }
    if (arrangement.borrows()) {
      File jars = arrangement.home().orElseThrow().jars().toFile();
      archives.add(of(RuntimeLayout.CONTAINER_SPARK_JARS, list(jars)));
    }
    return archives;
  }

  /**
   * Heddle's jars, and the class-data-sharing archive of the application's Scala version. If the
   * version is not known yet, the archives of both are included.
   */
  private static CachedArchive runtime(
      Arrangement arrangement, Optional<ScalaVersion> scala, Set<String> added) throws IOException {
    File directory = RuntimeLayout.directory().toFile();
    if (!new File(directory, arrangement.ownJars().get(0)).exists()) {
      throw ClusterManager.notInstalled();
    }
    String classes = System.getProperty(RuntimeLayout.CLASSES_PROPERTY, directory.getPath());
    SortedMap<String, File> files = new TreeMap<>();
    for (ScalaVersion version : ScalaVersion.values()) {
      String prefix = RuntimeLayout.prefix(version);
      if (arrangement.usesMainJar()) {
        list(new File(directory, prefix)).forEach((name, file) -> files.put(prefix + name, file));
      }
      String shared = RuntimeLayout.containerClasses(version);
      files.keySet().removeAll(List.of(shared, RuntimeLayout.localClasses(version)));
      if (scala.orElse(version) == version
          && !classes.isEmpty()
          && new File(classes, shared).canRead()) {
        files.put(shared, new File(classes, shared));
      }
    }
    for (ScalaVersion version : ScalaVersion.values()) {
      files.keySet().removeAll(RuntimeLayout.jarsBeforeSpark(version));
    }
    files.keySet().removeAll(added);
    for (String jar : arrangement.ownJars()) {
      files.put(jar, new File(directory, jar));
    }
    return of(RuntimeLayout.CONTAINER_DIRECTORY, files);
  }

  /** The Hadoop and Log4j configuration of this machine, which nodes need not have. */
  private static CachedArchive configuration() throws IOException {
    SortedMap<String, File> files = new TreeMap<>();
    for (String variable :
        List.of("YARN_CONF_DIR", "HADOOP_CONF_DIR", CallersHome.CONFIGURATION, "SPARK_CONF_DIR")) {
      String directories = System.getenv().getOrDefault(variable, "");
      for (String directory : directories.split(File.pathSeparator)) {
        if (!directory.isEmpty()) {
          files.putAll(list(new File(directory)));
        }
      }
    }
    files.keySet().removeAll(List.of("spark-defaults.conf", "spark-env.sh"));
    files.keySet().removeIf(file -> file.endsWith(".template") || file.endsWith(".keytab"));
    return of(LaunchContexts.CONFIGURATION_DIRECTORY, files);
  }

  /** Whether a file in the cache is one of these, and not something that the user keeps there. */
  static boolean isOne(FileStatus file) {
    String names =
        stem(RuntimeLayout.CONTAINER_DIRECTORY)
            + "|"
            + stem(RuntimeLayout.CONTAINER_SPARK_JARS)
            + "|"
            + stem(AddedJars.CONTAINER_DIRECTORY)
            + "|"
            + stem(LaunchContexts.CONFIGURATION_DIRECTORY);
    return file.isFile() && file.getPath().getName().matches("(" + names + ")-[-0-9a-f]{36}\\.tar");
  }

  private static String stem(String name) {
    return name.replace("__", "");
  }

  private static SortedMap<String, File> list(File directory) {
    SortedMap<String, File> files = new TreeMap<>();
    File[] entries = directory.listFiles();
    for (File file : entries == null ? new File[0] : entries) {
      if (file.isFile() && file.canRead()) {
        files.put(file.getName(), file);
      }
    }
    return files;
  }

  private static CachedArchive of(String name, SortedMap<String, File> files) throws IOException {
    StringBuilder description = new StringBuilder();
    for (Map.Entry<String, File> named : files.entrySet()) {
      File file = named.getValue();
      description
          .append(named.getKey())
          .append('/')
          .append(file.length())
          .append('/')
          .append(file.lastModified());
      if (file.length() <= CHECKSUM_LIMIT && !isLibrary(file)) {
        CRC32C checksum = new CRC32C();
        checksum.update(ByteBuffer.wrap(Files.readAllBytes(file.toPath())));
        description.append('/').append(checksum.getValue());
      }
      description.append('\n');
    }
    UUID digest = UUID.nameUUIDFromBytes(description.toString().getBytes(UTF_8));
    return new CachedArchive(name, stem(name) + "-" + digest + ".tar", files);
  }

  /** Another project's jar, whose name holds its version. */
  private static boolean isLibrary(File file) {
    return file.getName().endsWith(".jar") && !file.getName().startsWith("heddle");
  }

  /** Leaves the archive unfinished once it is {@code unwanted}. */
  void writeTo(OutputStream out, BooleanSupplier unwanted) throws IOException {
    TarArchiveOutputStream stream = new TarArchiveOutputStream(out, UTF_8.name());
    stream.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    // Use the supertype's methods, which a Spark home's older version of the library has too.
    ArchiveOutputStream<TarArchiveEntry> tar = stream;
    for (Map.Entry<String, File> named : files.entrySet()) {
      File file = named.getValue();
      if (unwanted.getAsBoolean()) {
        return;
      }
      TarArchiveEntry entry = new TarArchiveEntry(named.getKey());
      entry.setSize(file.length());
      entry.setModTime(file.lastModified());
      tar.putArchiveEntry(entry);
      Files.copy(file.toPath(), tar);
      tar.closeArchiveEntry();
    }
    tar.finish();
  }
}
