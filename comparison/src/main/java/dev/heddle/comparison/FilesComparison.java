package dev.heddle.comparison;

import dev.heddle.comparison.Judgement.Verdict;
import dev.heddle.comparison.format.FileFormats;
import dev.heddle.comparison.row.FloatTolerance;
import dev.heddle.comparison.row.RowBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;

/** Judges the files of the two runs: their directories, their schemas and their rows. */
final class FilesComparison {
  private final Map<Side, OutputTree> trees;
  private final RowComparison rows;

  private FilesComparison(Map<Side, OutputTree> trees, RowComparison rows) {
    this.trees = trees;
    this.rows = rows;
  }

  static Judgement compare(JavaSparkContext context, Path runs, FloatTolerance tolerance)
      throws IOException {
    FileSystem fileSystem = runs.getFileSystem(context.hadoopConfiguration());
    Map<Side, OutputTree> trees = new HashMap<>();
    List<WrittenFile> files = new ArrayList<>();
    for (Side side : Side.values()) {
      OutputTree tree = new OutputTree(fileSystem, runs, side);
      trees.put(side, tree);
      files.addAll(tree.files);
    }
    if (files.isEmpty()) {
      return new Judgement(Verdict.NO_OUTPUT, List.of("Neither run wrote a file under {out}."));
    }
    return new FilesComparison(trees, RowComparison.of(context, files, tolerance)).judge();
  }

  private Judgement judge() {
    List<String> lines = new ArrayList<>();
    Unpaired layout = layout();
    lines.addAll(layout.describe("Directories, markers and schemas"));
    lines.addAll(rows.unpaired().describe("Rows"));
    for (Side side : Side.values()) {
      lines.add(
          String.format(
              Locale.ROOT,
              "%s wrote %s in %s.",
              side.title,
              counted(summaries(side).stream().mapToLong(FileSummary::rows).sum(), "row"),
              counted(summaries(side).size(), "file")));
    }
    if (rows.unpaired().tolerated > 0) {
      lines.add("Equal only within the tolerance: " + counted(rows.unpaired().tolerated, "row"));
    }
    if (rows.headers() > 0) {
      lines.add("A line that starts every CSV file of a directory counts once, as a header.");
    }
    long unknown =
        rows.summaries().stream().filter(file -> file.schema().equals(FileFormats.UNKNOWN)).count();
    if (unknown > 0) {
      lines.add("Of an unknown format, and compared byte for byte: " + counted(unknown, "file"));
    }
    List<String> hidden =
        trees.values().stream().flatMap(tree -> tree.hidden.stream()).distinct().sorted().toList();
    if (!hidden.isEmpty()) {
      String others = hidden.size() > 1 ? " and " + counted(hidden.size() - 1, "other") : "";
      lines.add("Hidden, and not compared: " + hidden.get(0) + others);
    }
    if (!layout.isEmpty() || !rows.unpaired().isEmpty()) {
      return new Judgement(Verdict.DIFFERENT, lines);
    }
    if (rows.summaries().stream().allMatch(file -> file.rows() == 0)) {
      return new Judgement(Verdict.NO_OUTPUT, lines);
    }
    lines.add("Order of rows: " + order());
    return new Judgement(Verdict.SAME, lines);
  }

  /** The directories, markers and datasets' schemas that only one side has. */
  private Unpaired layout() {
    Map<String, Long> balances = new HashMap<>();
    RowBuilder builder = new RowBuilder("{out}");
    trees.forEach(
        (side, tree) -> {
          Set<String> facts = new HashSet<>();
          for (String directory : tree.directories) {
            facts.add(builder.start(directory).plain("a directory").toString());
          }
          for (String marker : tree.successMarkers) {
            facts.add(builder.start(marker).plain("a marker").toString());
          }
          for (FileSummary file : summaries(side)) {
            facts.add(builder.start(file.file().dataset()).plain(file.schema()).toString());
          }
          facts.forEach(fact -> balances.merge(fact, side.weight, Long::sum));
        });
    Unpaired unpaired = new Unpaired();
    balances.values().removeIf(balance -> balance == 0);
    balances.forEach((fact, balance) -> unpaired.of(Side.ahead(balance)).add(fact, 1));
    return unpaired;
  }

  private String order() {
    if (isSame(FileSummary::order)) {
      return "same";
    }
    if (rows.headers() > 0) {
      return "not compared, since the headers fall in different places";
    }
    if (rows.unpaired().tolerated == 0) {
      return "different, which does not count";
    }
    return isSame(FileSummary::roughOrder)
        ? "same (judged by rounded numbers)"
        : "different (judged by rounded numbers), which does not count";
  }

  private boolean isSame(Function<FileSummary, RowOrder> hash) {
    return orders(Side.SPARK, hash).equals(orders(Side.HEDDLE, hash));
  }

  private Map<String, RowOrder> orders(Side side, Function<FileSummary, RowOrder> hash) {
    Map<String, RowOrder> orders = new HashMap<>();
    for (FileSummary part : summaries(side)) {
      orders.merge(part.file().dataset(), hash.apply(part), RowOrder::then);
    }
    return orders;
  }

  private List<FileSummary> summaries(Side side) {
    return rows.summaries().stream().filter(summary -> summary.file().side() == side).toList();
  }

  private static String counted(long count, String thing) {
    return String.format(Locale.ROOT, "%,d %s%s", count, thing, count == 1 ? "" : "s");
  }
}
