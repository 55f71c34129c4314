package org.apache.spark.api.java;

import dev.heddle.api.action.Approximation;
import dev.heddle.api.action.Statistics;
import dev.heddle.api.sampling.Sampling;
import dev.heddle.api.transform.Partitioners;
import dev.heddle.api.transform.Records;
import dev.heddle.api.transform.Reshuffles;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.util.Arrays;
import java.util.Comparator;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** A dataset of numbers. */
public class JavaDoubleRDD extends AbstractJavaRDDLike<Double, JavaDoubleRDD> {
  private static final long serialVersionUID = 1L;

  /** This RDD is tagged with Scala's {@code Double}, and {@link #boxed} with Java's. */
  private final RDD<Double> rdd;

  private final RDD<Double> boxed;

  public JavaDoubleRDD(RDD<Object> doubles) {
    this.rdd = Unchecked.cast(doubles);
    this.boxed = Records.map(rdd, number -> number, ScalaCollections.tag(Double.class));
  }

  public static JavaDoubleRDD of(RDD<Double> rdd) {
    return new JavaDoubleRDD(
        Unchecked.cast(
            tag().equals(rdd.elementClassTag()) ? rdd : Records.map(rdd, number -> number, tag())));
  }

  static ClassTag<Double> tag() {
    return ScalaCollections.tag(double.class);
  }

  public static JavaDoubleRDD fromRDD(RDD<Object> doubles) {
    return new JavaDoubleRDD(doubles);
  }

  public static RDD<Object> toRDD(JavaDoubleRDD wrapper) {
    return wrapper.srdd();
  }

  public RDD<Object> srdd() {
    return Unchecked.cast(rdd);
  }

  @Override
  public RDD<Double> rdd() {
    return boxed;
  }

  @Override
  public ClassTag<Double> classTag() {
    return ClassTag$.MODULE$.apply(Double.class);
  }

  @Override
  public JavaDoubleRDD wrapRDD(RDD<Double> other) {
    return of(other);
  }

  @Override
  public Double first() {
    return rdd.first();
  }

  public JavaDoubleRDD setName(String name) {
    return of(rdd.setName(name));
  }

  public JavaDoubleRDD cache() {
    return of(rdd.cache());
  }

  public JavaDoubleRDD persist(StorageLevel level) {
    return of(rdd.persist(level));
  }

  public JavaDoubleRDD unpersist() {
    return unpersist(false);
  }

  public JavaDoubleRDD unpersist(boolean blocking) {
    return of(rdd.unpersist(blocking));
  }

  public JavaDoubleRDD filter(Function<Double, Boolean> f) {
    return of(Records.filter(rdd, f));
  }

  public JavaDoubleRDD distinct() {
    return of(rdd.distinct());
  }

  public JavaDoubleRDD distinct(int partitions) {
    return of(rdd.distinct(partitions, null));
  }

  public JavaDoubleRDD coalesce(int partitions) {
    return coalesce(partitions, false);
  }

  public JavaDoubleRDD coalesce(int partitions, boolean shuffle) {
    return of(Reshuffles.coalesce(rdd, partitions, shuffle, null));
  }

  public JavaDoubleRDD repartition(int partitions) {
    return coalesce(partitions, true);
  }

  public JavaDoubleRDD sample(boolean replacing, Double fraction) {
    return sample(replacing, fraction, Sampling.anySeed());
  }

  public JavaDoubleRDD sample(boolean replacing, Double fraction, long seed) {
    return of(rdd.sample(replacing, fraction, seed));
  }

  public JavaDoubleRDD union(JavaDoubleRDD other) {
    return of(rdd.union(other.rdd));
  }

  public JavaDoubleRDD intersection(JavaDoubleRDD other) {
    return of(rdd.intersection(other.rdd));
  }

  public JavaDoubleRDD subtract(JavaDoubleRDD other) {
    return subtract(other, Partitioners.ownOrHash(rdd));
  }

  public JavaDoubleRDD subtract(JavaDoubleRDD other, int partitions) {
    return subtract(other, new HashPartitioner(partitions));
  }

  public JavaDoubleRDD subtract(JavaDoubleRDD other, Partitioner partitioner) {
    return of(Reshuffles.subtract(rdd, other.rdd, partitioner));
  }

  public Double sum() {
    return Statistics.sum(rdd);
  }

  public Double min() {
    return min(Comparator.naturalOrder());
  }

  public Double max() {
    return max(Comparator.naturalOrder());
  }

  public StatCounter stats() {
    return Statistics.of(rdd);
  }

  public Double mean() {
    return stats().mean();
  }

  public Double variance() {
    return stats().variance();
  }

  public Double stdev() {
    return stats().stdev();
  }

  public Double popVariance() {
    return stats().popVariance();
  }

  public Double popStdev() {
    return stats().popStdev();
  }

  public Double sampleVariance() {
    return stats().sampleVariance();
  }

  public Double sampleStdev() {
    return stats().sampleStdev();
  }

  public PartialResult<BoundedDouble> meanApprox(long timeout) {
    return meanApprox(timeout, Approximation.USUAL_CONFIDENCE);
  }

  public PartialResult<BoundedDouble> meanApprox(long timeout, Double confidence) {
    return Approximation.mean(rdd, timeout, confidence);
  }

  public PartialResult<BoundedDouble> sumApprox(long timeout) {
    return sumApprox(timeout, Approximation.USUAL_CONFIDENCE);
  }

  public PartialResult<BoundedDouble> sumApprox(long timeout, Double confidence) {
    return Approximation.sum(rdd, timeout, confidence);
  }

  public Tuple2<double[], long[]> histogram(int buckets) {
    return Statistics.histogram(rdd, buckets);
  }

  public long[] histogram(double[] edges) {
    return Statistics.histogram(rdd, edges, false);
  }

  public long[] histogram(Double[] edges, boolean even) {
    return Statistics.histogram(
        rdd, Arrays.stream(edges).mapToDouble(Double::doubleValue).toArray(), even);
  }
}
