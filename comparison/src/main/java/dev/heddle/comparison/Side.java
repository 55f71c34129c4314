package dev.heddle.comparison;

import java.util.Locale;
import org.apache.hadoop.fs.Path;

/** One of the two runs. */
enum Side {
  SPARK("Spark", 1),
  HEDDLE("Heddle", -1);

  final String title;

  /** What each of its rows adds to a row's balance. */
  final long weight;

  Side(String title, long weight) {
    this.title = title;
    this.weight = weight;
  }

  /** The side that has more of a row. */
  static Side ahead(long balance) {
    return balance > 0 ? SPARK : HEDDLE;
  }

  /** Holds all that the run wrote: its output path, and names that start with it. */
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
