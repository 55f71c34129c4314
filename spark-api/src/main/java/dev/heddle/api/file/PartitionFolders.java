package dev.heddle.api.file;

import dev.heddle.api.context.Arguments;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Recognizes the folders of a partitioned table, such as {@code table/year=2020/month=1}. */
final class PartitionFolders {
  /** A folder that is no partition has no columns, and is its own table. */
  private record Placement(Path table, List<String> columns) {}

  private PartitionFolders() {}

  /**
   * The partitions among the folders that hold files. If there are any, they must be of one table.
   *
   * @param tops the folders that the program named; the search for columns stops at them
   */
  static List<Path> among(Collection<Path> folders, Set<Path> tops, boolean ignoreStrays) {
    List<Path> partitions = new ArrayList<>();
    Set<Path> tables = new LinkedHashSet<>();
    Set<List<String>> layouts = new LinkedHashSet<>();
    for (Path folder : folders) {
      Placement placement = place(folder, tops);
      tables.add(placement.table());
      if (!placement.columns().isEmpty()) {
        partitions.add(folder);
        layouts.add(placement.columns());
      }
    }
    if (!partitions.isEmpty() && tables.size() > 1 && !ignoreStrays) {
      throw Arguments.failure(
          "[CONFLICTING_DIRECTORY_STRUCTURES] Partition folders must all belong to one table, but the files lie under %s. Read each by itself, and take the union."
              .formatted(tables.stream().limit(5).toList()));
    }
    if (layouts.size() > 1) {
      throw Arguments.failure(
          "[CONFLICTING_PARTITION_COLUMN_NAMES] Partition folders must all name the same columns, but they name %s. Name the files with a glob instead."
              .formatted(layouts.stream().limit(5).toList()));
    }
    return partitions;
  }

  private static Placement place(Path folder, Set<Path> tops) {
    List<String> columns = new ArrayList<>();
    Path above = folder;
    for (; !tops.contains(above) && !above.isRoot(); above = above.getParent()) {
      String[] parts = above.getName().toLowerCase(Locale.ROOT).split("=", 2);
      if (parts.length == 2) {
        // Spark gives the value of a column named "value" in place of each line.
        if (parts[0].matches("|value") || parts[1].isEmpty() || columns.contains(parts[0])) {
          throw Arguments.failure(
              above + " cannot be a partition folder. Rename it, or name its files with a glob.");
        }
        columns.add(0, parts[0]);
      } else if (!columns.isEmpty()) {
        break;
      }
    }
    return new Placement(columns.isEmpty() ? folder : above, columns);
  }
}
