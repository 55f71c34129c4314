package dev.heddle.comparison;

import java.util.Locale;
import org.apache.hadoop.fs.Path;

/** One of the two runs. */
enum Side {
  SPARK("Spark", 1),
  HEDDLE("Heddle", -1);

  final String title;

  /** What each row of this side adds to that row's balance. Equal outputs balance to 0. */
  final long weight;

  Side(String title, long weight) {
    this.title = title;
    this.weight = weight;
  }

  /** The side that has more of a row. */
  static Side ahead(long balance) {
    return balance > 0 ? SPARK : HEDDLE;
  }

  /** The directory with the run's output path, and any other names that start with that path. */
  Path directory(Path runs) {
    return new Path(runs, name().toLowerCase(Locale.ROOT));
  }

  String outputPath(Path runs) {
    return new Path(directory(runs), "out").toUri().getPath();
  }

  Path standardOutput(Path runs) {
    return directory(runs).suffix(".stdout");
  }
}
