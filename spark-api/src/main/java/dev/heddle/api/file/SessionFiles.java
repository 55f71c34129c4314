package dev.heddle.api.file;

import dev.heddle.api.context.Arguments;
import dev.heddle.bootstrap.settings.FileSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaRelease;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/**
 * Lists the files that a session's reader reads: those directly in the paths given, or else those
 * in partition folders below them. Their order decides between files of equal size when they are
 * packed into partitions.
 */
final class SessionFiles {
  private final Settings settings;
  private final Configuration configuration;
  private final Map<Path, LocatedFileStatus> found = new LinkedHashMap<>();

  SessionFiles(Settings settings, Configuration configuration) {
    this.settings = settings;
    this.configuration = configuration;
  }

  /** Each path is one glob. A file that is named twice is read twice, and an empty one never. */
  List<LocatedFileStatus> list(List<String> paths) throws IOException {
    List<Path> roots = new ArrayList<>();
    for (String path : paths) {
      roots.addAll(expand(new Path(path)));
    }
    Set<Path> tops = new LinkedHashSet<>();
    for (Path root : roots) {
      search(root, paths.size() == 1 && roots.size() == 1);
      tops.add(found.containsKey(root) ? root.getParent() : root);
    }
    Map<Path, List<LocatedFileStatus>> byFolder = new LinkedHashMap<>();
    for (LocatedFileStatus file : found.values()) {
      byFolder.computeIfAbsent(file.getPath().getParent(), folder -> new ArrayList<>()).add(file);
    }
    List<Path> partitions =
        PartitionFolders.among(
            inScalasOrder(byFolder.keySet()),
            tops,
            settings.get(FileSettings.SESSION_IGNORE_STRAY_FOLDERS));
    List<LocatedFileStatus> files = new ArrayList<>();
    for (Path place : partitions.isEmpty() ? roots : partitions) {
      if (byFolder.containsKey(place)) {
        files.addAll(byFolder.get(place));
      } else if (found.containsKey(place)) {
        files.add(found.get(place));
      }
    }
    files.removeIf(file -> file.getLen() == 0);
    return files;
  }

  /** Spark takes partition folders in the order that {@code groupBy} on an array leaves them in. */
  private static Set<Path> inScalasOrder(Set<Path> folders) {
    if (ScalaRelease.IS_2_12) {
      scala.collection.immutable.List<Path> list = ScalaCollections.list(List.copyOf(folders));
      return ScalaCollections.toJavaMap(list.groupBy(folder -> folder)).keySet();
    }
    // In 2.13 arrays, unlike lists, group into a mutable map and then copy it.
    scala.collection.mutable.HashMap<Path, Path> table = new scala.collection.mutable.HashMap<>();
    folders.forEach(folder -> table.put(folder, folder));
    return ScalaCollections.toJavaMap(ScalaCollections.map(ScalaCollections.toJavaMap(table)))
        .keySet();
  }

  private List<Path> expand(Path given) throws IOException {
    FileSystem files = given.getFileSystem(configuration);
    Path path = files.makeQualified(given);
    List<Path> matches = new ArrayList<>();
    if (path.toString().chars().anyMatch(letter -> "{}[]*?\\".indexOf(letter) >= 0)) {
      FileStatus[] globbed = files.globStatus(path);
      for (FileStatus match : globbed == null ? new FileStatus[0] : globbed) {
        matches.add(files.makeQualified(match.getPath()));
      }
    } else if (files.exists(path)) {
      matches.add(path);
    }
    if (matches.isEmpty()) {
      throw new FileNotFoundException("[PATH_NOT_FOUND] Path does not exist: " + path);
    }
    return matches;
  }

  private void search(Path place, boolean alone) throws IOException {
    List<Path> folders = new ArrayList<>();
    try {
      RemoteIterator<LocatedFileStatus> entries =
          place.getFileSystem(configuration).listLocatedStatus(place);
      while (entries.hasNext()) {
        LocatedFileStatus entry = entries.next();
        String name = entry.getPath().getName();
        if (alone && name.equals("_spark_metadata")) {
          throw Arguments.failure(
              "A stream wrote %s, and Heddle cannot tell which of its files were committed. To read them all, name them with a glob such as part-*."
                  .formatted(place));
        }
        if (isHidden(name)) {
          continue;
        }
        if (entry.isDirectory()) {
          folders.add(entry.getPath());
        } else {
          found.putIfAbsent(entry.getPath(), entry);
        }
      }
    } catch (FileNotFoundException deleted) {
      if (!settings.get(FileSettings.SESSION_IGNORE_MISSING)) {
        throw deleted;
      }
    }
    for (Path folder : folders) {
      search(folder, false);
    }
  }

  private static boolean isHidden(String name) {
    return name.startsWith(".")
        || (name.startsWith("_") && !name.contains("="))
        || name.endsWith("._COPYING_");
  }
}
