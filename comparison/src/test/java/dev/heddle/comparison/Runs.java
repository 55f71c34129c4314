package dev.heddle.comparison;

import dev.heddle.comparison.row.FloatTolerance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** A directory of two runs, which a test fills and then has compared. */
record Runs(JavaSparkContext context, Path root) {
  static final FloatTolerance DEFAULT = new FloatTolerance(1e-9, 1e-6, 0);

  static JavaSparkContext newContext() {
    return new JavaSparkContext(
        new SparkConf().setMaster("local[2]").setAppName("test").set("spark.ui.enabled", "false"));
  }

  static Runs in(JavaSparkContext context, Path parent) throws IOException {
    Path root = Files.createTempDirectory(parent, "runs");
    Files.createDirectory(root.resolve("spark"));
    Files.createDirectory(root.resolve("heddle"));
    return new Runs(context, root);
  }

  Runs text(String file, String... lines) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.write(root.resolve(file), List.of(lines));
    return this;
  }

  List<String> report() throws IOException {
    return report(true, DEFAULT);
  }

  List<String> report(boolean wroteFiles, FloatTolerance tolerance) throws IOException {
    return ComparisonJob.report(
            context, new org.apache.hadoop.fs.Path(root.toUri()), wroteFiles, tolerance)
        .lines()
        .toList();
  }
}
