package dev.heddle.api.action;

import dev.heddle.api.context.Arguments;
import dev.heddle.api.lineage.PinnedRDD;
import dev.heddle.dataflow.action.Numbers;
import java.util.Arrays;
import org.apache.spark.rdd.RDD;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;

/** The actions on a dataset of numbers. */
public final class Statistics {
  private Statistics() {}

  public static double sum(RDD<Double> values) {
    return Aggregation.aggregate(values, 0.0, new Numbers.AddDoubles(), new Numbers.AddDoubles());
  }

  /** Merges in the order of the partitions, so that rounding is the same in every run. */
  public static StatCounter of(RDD<Double> values) {
    values.application().datasets().skipIds(1);
    StatCounter all = new StatCounter();
    values.application().results(values.node(), new Numbers.Statistics()).forEach(all::merge);
    return all;
  }

  /** The edges and the counts of even buckets from the least value to the greatest. */
  public static Tuple2<double[], long[]> histogram(RDD<Double> rows, int buckets) {
    RDD<Double> values = PinnedRDD.of(rows);
    Arguments.require(buckets > 0, "A histogram needs at least one bucket");
    StatCounter range = of(values);
    if (!Double.isFinite(range.min()) || !Double.isFinite(range.max())) {
      throw new UnsupportedOperationException(
          "Histogram on either an empty RDD or RDD containing +/-infinity or NaN");
    }
    double span = range.max() - range.min();
    double[] edges = new double[span == 0 ? 2 : buckets + 1];
    Arrays.setAll(
        edges,
        edge -> edge == edges.length - 1 ? range.max() : range.min() + edge * span / buckets);
    return new Tuple2<>(edges, histogram(values, edges, true));
  }

  public static long[] histogram(RDD<Double> values, double[] edges, boolean even) {
    if (edges.length < 2) {
      throw new IllegalArgumentException("buckets array must have at least two elements");
    }
    values.application().datasets().skipIds(1);
    long[] counts = new long[edges.length - 1];
    values
        .application()
        .run(
            values.node(),
            new Numbers.Histogram(edges, even),
            (index, part) -> Arrays.setAll(counts, bucket -> counts[bucket] + part[bucket]));
    return counts;
  }
}
