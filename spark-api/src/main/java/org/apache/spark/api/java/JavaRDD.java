package org.apache.spark.api.java;

import dev.heddle.api.sampling.Sampling;
import dev.heddle.api.transform.Pairs;
import dev.heddle.api.transform.Partitioners;
import dev.heddle.api.transform.Records;
import dev.heddle.api.transform.Reshuffles;
import dev.heddle.types.language.Unchecked;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.reflect.ClassTag;

/** A dataset of any records. */
public class JavaRDD<T> extends AbstractJavaRDDLike<T, JavaRDD<T>> {
  private static final long serialVersionUID = 1L;

  private final RDD<T> rdd;
  private final @Nullable ClassTag<T> tag;

  public JavaRDD(RDD<T> rdd, @Nullable ClassTag<T> tag) {
    this.rdd = rdd;
    this.tag = tag;
  }

  public static <T> JavaRDD<T> of(RDD<T> rdd) {
    return new JavaRDD<>(rdd, null);
  }

  public static <T> JavaRDD<T> fromRDD(RDD<T> rdd, ClassTag<T> tag) {
    return new JavaRDD<>(rdd, tag);
  }

  public static <T> RDD<T> toRDD(JavaRDD<T> wrapper) {
    return wrapper.rdd();
  }

  @Override
  public RDD<T> rdd() {
    return rdd;
  }

  @Override
  public ClassTag<T> classTag() {
    return tag == null ? rdd.elementClassTag() : tag;
  }

  @Override
  public JavaRDD<T> wrapRDD(RDD<T> other) {
    return new JavaRDD<>(other, tag);
  }

  public JavaRDD<T> setName(String name) {
    return wrapRDD(rdd.setName(name));
  }

  public JavaRDD<T> cache() {
    return wrapRDD(rdd.cache());
  }

  public JavaRDD<T> persist(StorageLevel level) {
    return wrapRDD(rdd.persist(level));
  }

  public JavaRDD<T> unpersist() {
    return unpersist(false);
  }

  public JavaRDD<T> unpersist(boolean blocking) {
    return wrapRDD(rdd.unpersist(blocking));
  }

  public JavaRDD<T> filter(Function<T, Boolean> f) {
    return wrapRDD(Records.filter(rdd, f));
  }

  public JavaRDD<T> distinct() {
    return wrapRDD(rdd.distinct());
  }

  public JavaRDD<T> distinct(int partitions) {
    return wrapRDD(rdd.distinct(partitions, null));
  }

  public JavaRDD<T> coalesce(int partitions) {
    return coalesce(partitions, false);
  }

  public JavaRDD<T> coalesce(int partitions, boolean shuffle) {
    return wrapRDD(rdd.coalesce(partitions, shuffle, Option.empty(), null));
  }

  public JavaRDD<T> repartition(int partitions) {
    return coalesce(partitions, true);
  }

  public JavaRDD<T> sample(boolean replacing, double fraction) {
    return sample(replacing, fraction, Sampling.anySeed());
  }

  public JavaRDD<T> sample(boolean replacing, double fraction, long seed) {
    return wrapRDD(rdd.sample(replacing, fraction, seed));
  }

  public JavaRDD<T>[] randomSplit(double[] weights) {
    return randomSplit(weights, Sampling.anySeed());
  }

  public JavaRDD<T>[] randomSplit(double[] weights, long seed) {
    return Unchecked.cast(
        Sampling.split(rdd, weights, seed).stream().map(this::wrapRDD).toArray(JavaRDD<?>[]::new));
  }

  public JavaRDD<T> union(JavaRDD<T> other) {
    return wrapRDD(rdd.union(other.rdd()));
  }

  public JavaRDD<T> intersection(JavaRDD<T> other) {
    return wrapRDD(rdd.intersection(other.rdd()));
  }

  public JavaRDD<T> subtract(JavaRDD<T> other) {
    return subtract(other, Partitioners.ownOrHash(rdd));
  }

  public JavaRDD<T> subtract(JavaRDD<T> other, int partitions) {
    return subtract(other, new HashPartitioner(partitions));
  }

  public JavaRDD<T> subtract(JavaRDD<T> other, Partitioner partitioner) {
    return wrapRDD(Reshuffles.subtract(rdd, other.rdd(), partitioner));
  }

  public <S> JavaRDD<T> sortBy(Function<T, S> key, boolean ascending, int partitions) {
    return wrapRDD(
        Pairs.values(
            Pairs.sort(Records.keyBy(rdd, key), null, ascending, partitions),
            rdd.elementClassTag()));
  }

  @Override
  public String toString() {
    return rdd.toString();
  }
}
