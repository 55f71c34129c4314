package dev.heddle.api.transform;

import dev.heddle.api.lineage.Exchange;
import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.types.language.Unchecked;
import org.apache.spark.Dependency;
import org.apache.spark.HashPartitioner;
import org.apache.spark.OneToOneDependency;
import org.apache.spark.Partitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Chooses a partitioner where the program names none. */
public final class Partitioners {
  private Partitioners() {}

  /** An input's own partitioner, which saves its shuffle, unless it has far too few partitions. */
  public static Partitioner choose(RDD<?>... inputs) {
    Partitioner largest = null;
    int most = 0;
    for (RDD<?> input : inputs) {
      Partitioner own = input.node().partitioner();
      most = Math.max(most, input.getNumPartitions());
      if (own != null && own.numPartitions() > (largest == null ? 0 : largest.numPartitions())) {
        largest = own;
      }
    }
    int wanted =
        inputs[0].application().settings().find(DataSettings.DEFAULT_PARALLELISM).orElse(most);
    return largest != null
            && (most < 10L * largest.numPartitions() || largest.numPartitions() >= wanted)
        ? largest
        : new HashPartitioner(wanted);
  }

  public static Partitioner ownOrHash(RDD<?> input) {
    Partitioner own = input.node().partitioner();
    return own == null ? new HashPartitioner(input.getNumPartitions()) : own;
  }

  /** A hash partitioner for whole records. The inputs' own place pairs by key, so cannot serve. */
  public static Partitioner fresh(RDD<?> left, RDD<?> right) {
    int most = Math.max(left.getNumPartitions(), right.getNumPartitions());
    return new HashPartitioner(
        left.application().settings().find(DataSettings.DEFAULT_PARALLELISM).orElse(most));
  }

  static boolean isPlaced(RDD<?> pairs, Partitioner partitioner) {
    return partitioner.equals(pairs.node().partitioner());
  }

  /** How an input's pairs reach their partitions: by a shuffle, unless they are there already. */
  public static Dependency<?> dependency(
      RDD<?> pairs, Partitioner partitioner, @Nullable Serializer serializer) {
    return isPlaced(pairs, partitioner)
        ? new OneToOneDependency<>(pairs)
        : new ShuffleDependency<>(
            Unchecked.<RDD<Tuple2<Object, Object>>>cast(pairs),
            new Exchange<>(partitioner, serializer, null, false, null));
  }
}
