package dev.heddle.api.action;

import dev.heddle.api.context.Application;
import dev.heddle.api.lineage.PinnedRDD;
import dev.heddle.bootstrap.settings.ApiSettings;
import dev.heddle.bootstrap.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.rdd.RDD;

/** A search for the first records. Each job reads more partitions, judging by those so far. */
final class Taking<T> {
  private final RDD<T> input;
  private final int limit;
  private final List<T> taken = new ArrayList<>();
  private int scanned;

  Taking(RDD<T> rows, int limit) {
    this.input = PinnedRDD.of(rows);
    this.limit = limit;
  }

  RDD<T> input() {
    return input;
  }

  List<T> taken() {
    return taken;
  }

  int missing() {
    return limit - taken.size();
  }

  boolean isDone() {
    return missing() <= 0 || scanned >= input.getNumPartitions();
  }

  /** The partitions for the next job. The records of each must then be added, in order. */
  int[] nextPartitions() {
    return next(Math.ceil(1.5 * missing() * scanned / taken.size()));
  }

  /** Spark's takeAsync guesses by another formula, and programs can count what is computed. */
  int[] nextPartitionsOfFuture() {
    return next(Math.max(1, Math.floor(1.5 * limit * scanned / taken.size()) - scanned));
  }

  private int[] next(double guess) {
    Settings settings = input.application().settings();
    double growth = Math.max(2, settings.get(ApiSettings.TAKE_GROWTH));
    double count =
        scanned == 0
            ? settings.get(ApiSettings.TAKE_PARTITIONS)
            : Math.min(guess, growth * scanned);
    return Application.range(scanned, (int) Math.min(scanned + count, input.getNumPartitions()));
  }

  void add(List<T> partition) {
    taken.addAll(partition.subList(0, Math.min(partition.size(), missing())));
    scanned++;
  }
}
