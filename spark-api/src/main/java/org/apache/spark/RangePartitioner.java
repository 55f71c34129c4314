package org.apache.spark;

import dev.heddle.api.context.Arguments;
import dev.heddle.api.transform.RangeBounds;
import dev.heddle.dataflow.codec.AsRecord;
import dev.heddle.dataflow.sort.RangeSearch;
import dev.heddle.types.language.Unchecked;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.math.Ordering;
import scala.reflect.ClassTag;

/**
 * Places keys in sorted ranges of about equal size. Making one runs a job that samples the keys.
 */
public class RangePartitioner<K, V> extends Partitioner {
  private static final long serialVersionUID = 1L;

  static final int SAMPLES_PER_PARTITION = 20;

  private final AsRecord<Object[]> ranges;
  private final Comparator<K> order;
  private final boolean ascending;
  private final int samplesPerPartition;
  private transient @Nullable RangeSearch<K> search;

  public RangePartitioner(
      int partitions,
      RDD<? extends Product2<K, V>> pairs,
      boolean ascending,
      int samplesPerPartition,
      Ordering<K> order,
      ClassTag<K> keyTag) {
    this(partitions, pairs, ascending, samplesPerPartition, order);
  }

  public RangePartitioner(
      int partitions,
      RDD<? extends Product2<K, V>> pairs,
      boolean ascending,
      Ordering<K> order,
      ClassTag<K> keyTag) {
    this(partitions, pairs, ascending, SAMPLES_PER_PARTITION, order);
  }

  private RangePartitioner(
      int partitions,
      RDD<? extends Product2<K, V>> pairs,
      boolean ascending,
      int samplesPerPartition,
      Comparator<K> order) {
    Arguments.require(
        partitions >= 0, "Number of partitions cannot be negative but found " + partitions + ".");
    Arguments.require(
        samplesPerPartition > 0,
        "Sample points per partition must be greater than 0 but found " + samplesPerPartition);
    this.ranges =
        new AsRecord<>(RangeBounds.find(pairs, partitions, samplesPerPartition, order).toArray());
    this.order = order;
    this.ascending = ascending;
    this.samplesPerPartition = samplesPerPartition;
  }

  public static <K, V> RangePartitioner<K, V> of(
      int partitions, RDD<? extends Product2<K, V>> pairs, boolean ascending, Comparator<K> order) {
    return new RangePartitioner<>(partitions, pairs, ascending, SAMPLES_PER_PARTITION, order);
  }

  public int samplePointsPerPartitionHint() {
    return samplesPerPartition;
  }

  @Override
  public int numPartitions() {
    return ranges.value().length + 1;
  }

  /** A key that equals a bound goes into the range of the smaller keys. */
  @Override
  public int getPartition(@Nullable Object key) {
    RangeSearch<K> known = search;
    if (known == null) {
      known = new RangeSearch<>(order, Unchecked.<List<K>>cast(Arrays.asList(ranges.value())));
      search = known;
    }
    int below = known.boundsBelow(Unchecked.cast(key));
    return ascending ? below : ranges.value().length - below;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RangePartitioner<?, ?> that
        && ascending == that.ascending
        && Arrays.equals(ranges.value(), that.ranges.value())
        && (numPartitions() == 1 || order.equals(that.order));
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(ranges.value()) + Boolean.hashCode(ascending);
  }
}
