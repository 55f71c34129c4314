package dev.heddle.programs;

import static dev.heddle.programs.ActionTour.AMPLE;
import static dev.heddle.programs.Report.all;
import static dev.heddle.programs.Report.refused;
import static dev.heddle.programs.Report.show;

import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.StorageLevels;

/** A dataset of numbers. */
final class DoubleTour {
  private DoubleTour() {}

  static void run(JavaSparkContext context) {
    JavaDoubleRDD values =
        context.parallelizeDoubles(List.of(1.0, 2.5, 2.5, -4.0, 10.0, 7.25, 3.0), 3);
    JavaDoubleRDD few = context.parallelizeDoubles(List.of(2.5, 8.0), 2);
    show(
        "double shapes",
        () ->
            all(
                values.distinct(),
                values.distinct(2),
                values.filter(x -> x > 2),
                values.coalesce(2),
                values.coalesce(4, true),
                values.repartition(2),
                values.sample(false, 1.0),
                values.sample(true, 0.9, 5)));
    show(
        "double sets",
        () ->
            all(
                values.union(few),
                values.intersection(few),
                values.subtract(few),
                values.subtract(few, 2),
                values.subtract(few, new HashPartitioner(4))));
    show(
        "moments",
        () ->
            all(
                values.first(),
                values.sum(),
                values.min(),
                values.max(),
                values.mean(),
                values.variance(),
                values.stdev(),
                values.popVariance(),
                values.popStdev(),
                values.sampleVariance(),
                values.sampleStdev(),
                values.stats().toString()));
    show(
        "approximate moments",
        () ->
            all(
                values.meanApprox(AMPLE).initialValue(),
                values.meanApprox(0, 0.9).getFinalValue(),
                values.sumApprox(AMPLE).initialValue(),
                values.sumApprox(0, 0.9).getFinalValue()));
    show(
        "histograms",
        () ->
            all(
                values.histogram(4),
                values.histogram(new double[] {0, 2.5, 3, 10}),
                values.histogram(new Double[] {0.0, 5.0, 10.0}, true),
                few.filter(x -> x < 3).histogram(3)));
    JavaDoubleRDD none = values.filter(x -> false);
    show(
        "no numbers",
        () -> all(none.sum(), none.stats().toString(), none.histogram(new double[] {0, 1})));
    refused("histogram of nothing", "empty RDD", () -> none.histogram(2));
    refused("one edge", "at least two", () -> values.histogram(new double[] {1}));
    show(
        "double storage",
        () ->
            all(
                values.setName("d").toDebugString().contains("d "),
                values.cache().unpersist().persist(StorageLevels.DISK_ONLY).sum(),
                values.unpersist(true).count()));
    show(
        "double wrappers",
        () ->
            all(
                JavaDoubleRDD.fromRDD(JavaDoubleRDD.toRDD(few)),
                new JavaDoubleRDD(few.srdd()),
                few.wrapRDD(few.rdd()),
                few.classTag().toString()));
  }
}
