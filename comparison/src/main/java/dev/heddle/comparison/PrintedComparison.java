package dev.heddle.comparison;

import dev.heddle.comparison.Judgement.Verdict;
import dev.heddle.comparison.format.TextRows;
import dev.heddle.comparison.row.FloatTolerance;
import dev.heddle.comparison.row.MarkedRow;
import dev.heddle.comparison.row.RowBuilder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Compares what the two runs printed, line by line and in order. */
final class PrintedComparison {
  /** What Spark's own spark-submit prints when it resolves packages. */
  private static final String FROM_IVY = ":: loading settings :: ";

  private PrintedComparison() {}

  static Judgement compare(FileSystem fileSystem, Path runs, FloatTolerance tolerance)
      throws IOException {
    for (Side side : Side.values()) {
      if (!fileSystem.exists(side.standardOutput(runs))) {
        return new Judgement(
            Verdict.NO_OUTPUT,
            List.of("Standard output: not compared, since " + side.title + "'s is not at hand"));
      }
    }
    RowBuilder ofSpark = new RowBuilder(Side.SPARK.outputPath(runs));
    RowBuilder ofHeddle = new RowBuilder(Side.HEDDLE.outputPath(runs));
    try (TextRows spark = new TextRows(fileSystem.open(Side.SPARK.standardOutput(runs)));
        TextRows heddle = new TextRows(fileSystem.open(Side.HEDDLE.standardOutput(runs)))) {
      for (long line = 1; ; line++) {
        Optional<String> left = next(spark, ofSpark);
        Optional<String> right = next(heddle, ofHeddle);
        if (left.isEmpty() && right.isEmpty()) {
          return line == 1
              ? new Judgement(Verdict.NO_OUTPUT, List.of("Standard output: none"))
              : new Judgement(Verdict.SAME, List.of("Standard output: same"));
        }
        if (left.isEmpty()
            || right.isEmpty()
            || !tolerance.matches(MarkedRow.parse(left.get()), MarkedRow.parse(right.get()))) {
          return new Judgement(
              Verdict.DIFFERENT,
              List.of(
                  "Standard output: different, first at line " + line,
                  "  Spark:  " + show(left, right),
                  "  Heddle: " + show(right, left)));
        }
      }
    }
  }

  private static String show(Optional<String> line, Optional<String> other) {
    return line.map(text -> MarkedRow.showBeside(text, other.orElse(""))).orElse("(no more lines)");
  }

  private static Optional<String> next(TextRows lines, RowBuilder builder) throws IOException {
    while (lines.next(builder.start(""))) {
      if (!builder.toString().startsWith(FROM_IVY, 1)) {
        return Optional.of(builder.toString());
      }
    }
    return Optional.empty();
  }
}
