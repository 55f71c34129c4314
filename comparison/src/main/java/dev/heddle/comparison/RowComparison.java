package dev.heddle.comparison;

import dev.heddle.comparison.row.FloatTolerance;
import dev.heddle.comparison.row.MarkedRow;
import java.net.URI;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.SerializableConfiguration;
import scala.Tuple2;

/**
 * Compares the rows of both sides' files as multisets. Equal rows cancel in one shuffle, and a
 * second sorts the rest for {@link Pairing}.
 *
 * @param summaries in the order of the files
 * @param headers the CSV headers that one side has more often, because it has more files
 */
record RowComparison(List<FileSummary> summaries, Unpaired unpaired, int headers) {
  private static final int MOST_TASKS = 10_000;
  private static final long BYTES_A_TASK = 32 << 20;
  private static final Pattern NUMERIC_FIELD = Pattern.compile("(: |[,;|\\t])[\"-]*\\d");

  static RowComparison of(
      JavaSparkContext context, List<WrittenFile> files, FloatTolerance tolerance) {
    Broadcast<SerializableConfiguration> configuration =
        context.broadcast(new SerializableConfiguration(context.hadoopConfiguration()));
    CollectionAccumulator<FileSummary> read = context.sc().collectionAccumulator();
    long bytes = files.stream().mapToLong(WrittenFile::length).sum();
    int partitions =
        (int) Math.min(MOST_TASKS, Math.max(context.defaultParallelism(), bytes / BYTES_A_TASK));
    JavaPairRDD<String, Long> uneven =
        context
            .parallelize(files, Math.min(files.size(), MOST_TASKS))
            .flatMapToPair(file -> new FileScan(file, configuration.value().value(), read::add))
            .reduceByKey(Long::sum, partitions)
            .filter(row -> row._2() != 0);
    boolean allCancel = uneven.count() == 0;

    // A task that ran twice has reported twice.
    Map<URI, FileSummary> byLocation = new HashMap<>();
    read.value().forEach(summary -> byLocation.put(summary.file().location(), summary));
    List<FileSummary> summaries = new ArrayList<>();
    for (WrittenFile file : files) {
      FileSummary summary = byLocation.get(file.location());
      if (summary == null) {
        throw new IllegalStateException(file.location() + " was not read to its end.");
      }
      summaries.add(summary);
    }
    Map<String, Long> headers = headers(summaries);
    Unpaired unpaired =
        allCancel
            ? new Unpaired()
            : uneven
                .filter(row -> !row._2().equals(headers.get(row._1())))
                .mapToPair(row -> new Tuple2<>(Pairing.key(row._1(), tolerance), row))
                .repartitionAndSortWithinPartitions(new Pairing.ByShape(partitions))
                .mapPartitions(rows -> List.of(Pairing.pair(rows, tolerance)).iterator())
                .reduce(Unpaired::addAll);
    return new RowComparison(summaries, unpaired, headers.size());
  }

  /**
   * The lines that start every file of a CSV dataset on both sides. Each maps to the balance that
   * it has merely because one side wrote more files.
   */
  private static Map<String, Long> headers(List<FileSummary> summaries) {
    Map<String, Long> headers = new HashMap<>();
    for (List<FileSummary> parts :
        summaries.stream()
            .filter(part -> !part.header().isEmpty())
            .collect(Collectors.groupingBy(part -> part.file().dataset()))
            .values()) {
      long balance = parts.stream().mapToLong(part -> part.file().side().weight).sum();
      if (balance != 0 && Math.abs(balance) < parts.size() && startWithHeader(parts)) {
        headers.put(parts.get(0).header(), balance);
      }
    }
    return headers;
  }

  /**
   * Tells a header from a row that one side has written twice. Spark writes a header with no row
   * beneath it only into a run's first part.
   */
  private static boolean startWithHeader(List<FileSummary> parts) {
    Set<Side> begun = EnumSet.noneOf(Side.class);
    String header = parts.get(0).header();
    for (FileSummary part : parts) {
      boolean isFirst = begun.add(part.file().side());
      if (!part.header().equals(header) || (part.rows() == 1 && !isFirst)) {
        return false;
      }
    }
    return !NUMERIC_FIELD.matcher(MarkedRow.show(header)).find();
  }
}
