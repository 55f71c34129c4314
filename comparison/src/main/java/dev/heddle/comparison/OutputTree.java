package dev.heddle.comparison;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The files and directories that one run wrote, in the order of their names, less hidden ones. */
final class OutputTree {
  /**
   * The part files of Hadoop, of its named outputs, of Spark SQL and of Hive. The pattern's groups
   * capture what tells outputs apart: the name, the bucket and the extension.
   */
  private static final Pattern PART =
      Pattern.compile(
          "(?:(part)-\\d{5,}|(.+)-[mr]-\\d{5,}|\\d{6}_\\d+)"
              + "(?:-\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})?"
              + "(_\\d{5})?(?:[-.]c\\d{3,})?(\\..*)?");

  private static final String COMPRESSION =
      "\\.(gz|bz2|deflate|snappy|lz4|lz4raw|lz4hadoop|lzo|zlib|zst|zstd|xz|br)(?=\\.|$)";

  /** What committers, file systems and table formats write for themselves. It differs by run. */
  private static final String BOOKKEEPING = "\\..*|_temporary|_delta_log|_(common_)?metadata";

  final List<WrittenFile> files = new ArrayList<>();
  final List<String> directories = new ArrayList<>();

  /** Later jobs wait for these markers, so their presence is compared, but not their content. */
  final List<String> successMarkers = new ArrayList<>();

  /** What was left out, other than checksums. */
  final List<String> hidden = new ArrayList<>();

  private final FileSystem fileSystem;
  private final Side side;
  private final String outputPath;

  OutputTree(FileSystem fileSystem, Path runs, Side side) throws IOException {
    this.fileSystem = fileSystem;
    this.side = side;
    this.outputPath = side.outputPath(runs);
    walk(side.directory(runs), "");
  }

  private void walk(Path directory, String prefix) throws IOException {
    FileStatus[] entries = fileSystem.listStatus(directory);
    // Shorter names come first, so that part 100000 follows part 99999.
    Arrays.sort(
        entries,
        Comparator.comparing((FileStatus entry) -> entry.getPath().getName().length())
            .thenComparing(entry -> entry.getPath().getName()));
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      if (name.matches(BOOKKEEPING)) {
        if (!name.endsWith(".crc")) {
          hidden.add(prefix + name);
        }
        continue;
      }
      name = prefix.isEmpty() ? name.replaceFirst("^out", "{out}") : name;
      if (entry.isDirectory()) {
        directories.add(prefix + name);
        walk(entry.getPath(), prefix + name + "/");
      } else if (name.equals("_SUCCESS")) {
        successMarkers.add(prefix + name);
      } else {
        files.add(
            new WrittenFile(
                side, prefix + dataset(name), entry.getPath().toUri(), entry.getLen(), outputPath));
      }
    }
  }

  /** A part file's name with a star for its number. Any other name stays whole. */
  private static String dataset(String name) {
    Matcher part = PART.matcher(name);
    return part.matches() ? part.replaceFirst("$1$2-*$3$4").replaceAll(COMPRESSION, "") : name;
  }
}
