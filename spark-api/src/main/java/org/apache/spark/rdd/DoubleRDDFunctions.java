package org.apache.spark.rdd;

import dev.heddle.api.action.Approximation;
import dev.heddle.api.action.Statistics;
import dev.heddle.api.logging.Logged;
import dev.heddle.api.transform.Records;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.language.Unchecked;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;
import scala.math.Numeric;

/** What Scala's RDDs of numbers can do. */
public class DoubleRDDFunctions implements Logged, ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final RDD<Double> values;

  public DoubleRDDFunctions(RDD<Object> values) {
    this.values = Unchecked.cast(values);
  }

  static <T> DoubleRDDFunctions of(RDD<T> numbers, Numeric<T> numeric) {
    return new DoubleRDDFunctions(
        Records.map(
            numbers, new ScalaSteps.ToDouble<>(numeric), ScalaCollections.tag(double.class)));
  }

  public double sum() {
    return Statistics.sum(values);
  }

  public StatCounter stats() {
    return Statistics.of(values);
  }

  public double mean() {
    return stats().mean();
  }

  public double variance() {
    return stats().variance();
  }

  public double stdev() {
    return stats().stdev();
  }

  public double sampleStdev() {
    return stats().sampleStdev();
  }

  public double sampleVariance() {
    return stats().sampleVariance();
  }

  public double popStdev() {
    return stats().popStdev();
  }

  public double popVariance() {
    return stats().popVariance();
  }

  public PartialResult<BoundedDouble> meanApprox(long timeout, double confidence) {
    return Approximation.mean(values, timeout, confidence);
  }

  public double meanApprox$default$2() {
    return Approximation.USUAL_CONFIDENCE;
  }

  public PartialResult<BoundedDouble> sumApprox(long timeout, double confidence) {
    return Approximation.sum(values, timeout, confidence);
  }

  public double sumApprox$default$2() {
    return Approximation.USUAL_CONFIDENCE;
  }

  public Tuple2<double[], long[]> histogram(int buckets) {
    return Statistics.histogram(values, buckets);
  }

  public long[] histogram(double[] edges, boolean even) {
    return Statistics.histogram(values, edges, even);
  }

  public boolean histogram$default$2() {
    return false;
  }
}
