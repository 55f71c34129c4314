package dev.heddle.api.transform;

import dev.heddle.bootstrap.settings.DataSettings;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.rdd.RDD;

/** Chooses a partitioner where the program names none. */
public final class Partitioners {
  private Partitioners() {}

  /** An input's own, unless it is far too small, so that the input need not be shuffled. */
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
}
