package dev.heddle.comparison;

import dev.heddle.comparison.row.FloatTolerance;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Compares the runs in a directory, and leaves its report there. The arguments are the directory's
 * URI, whether the runs wrote files, and the three numbers of a {@link FloatTolerance}.
 *
 * <pre>
 * spark/out, heddle/out          the output paths
 * spark.stdout, heddle.stdout    what the runs printed
 * report.txt                     the verdict on its first line, and then the reasons
 * </pre>
 */
public final class ComparisonJob {
  private ComparisonJob() {}

  public static void main(String[] arguments) throws IOException {
    Path runs = new Path(URI.create(arguments[0]));
    FloatTolerance tolerance =
        new FloatTolerance(
            Double.parseDouble(arguments[2]),
            Double.parseDouble(arguments[3]),
            Double.parseDouble(arguments[4]));
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      String report = report(context, runs, Boolean.parseBoolean(arguments[1]), tolerance);
      FileSystem fileSystem = runs.getFileSystem(context.hadoopConfiguration());
      try (OutputStream out = fileSystem.create(new Path(runs, "report.txt"))) {
        out.write(report.getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  static String report(
      JavaSparkContext context, Path runs, boolean wroteFiles, FloatTolerance tolerance)
      throws IOException {
    FileSystem fileSystem = runs.getFileSystem(context.hadoopConfiguration());
    Judgement printed = PrintedComparison.compare(fileSystem, runs, tolerance);
    Judgement deciding = wroteFiles ? FilesComparison.compare(context, runs, tolerance) : printed;
    List<String> lines = new ArrayList<>(List.of(deciding.verdict().text));
    lines.addAll(deciding.lines());
    if (wroteFiles) {
      lines.addAll(printed.lines());
    }
    return String.join("\n", lines) + "\n";
  }
}
