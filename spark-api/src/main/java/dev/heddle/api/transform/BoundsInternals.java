package dev.heddle.api.transform;

import dev.heddle.api.context.Application;
import dev.heddle.api.transform.RangeBounds.Candidate;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ActionNode;
import dev.heddle.dataflow.sampling.KeyReservoir;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import scala.Product2;

/**
 * A seam that samples keys for {@link RangeBounds}. With Spark's libraries, {@code spark-fronts}
 * replaces it with a class that samples the same keys as Spark.
 */
final class BoundsInternals {
  private BoundsInternals() {}

  static <K> List<Candidate<K>> sample(RDD<? extends Product2<K, ?>> pairs, double size) {
    pairs.application().datasets().skipIds(2);
    List<Candidate<K>> candidates = new ArrayList<>();
    for (KeyReservoir.Sample<K> sample : BoundsInternals.<K>draw(pairs, size)) {
      for (K key : sample.keys()) {
        candidates.add(new Candidate<>(key, (double) sample.population() / sample.keys().size()));
      }
    }
    return candidates;
  }

  /**
   * Computes the dataset only once. Each partition caches as many keys as the whole sample needs,
   * and sends an even share of them. More are fetched only if some partitions prove much larger
   * than the average.
   */
  private static <K> List<KeyReservoir.Sample<K>> draw(RDD<?> pairs, double size) {
    Application application = pairs.application();
    int most = (int) (RangeBounds.OVERSAMPLING * size);
    int even = (int) Math.ceil((double) most / pairs.getNumPartitions());
    Node<KeyReservoir.Sample<K>> kept =
        new ActionNode<>(
            Unchecked.<Node<Product2<K, ?>>>cast(pairs.node()), new KeyReservoir<>(even, most));
    kept.storageLevel(StorageLevel.MEMORY_AND_DISK());
    try {
      List<KeyReservoir.Sample<K>> samples =
          application.results(kept, new KeyReservoir.Draw<>(even, 0));
      long total = 0;
      long largest = 0;
      for (KeyReservoir.Sample<K> sample : samples) {
        total += sample.population();
        largest = Math.max(largest, sample.population());
      }
      return Math.min(1, size / Math.max(1, total)) * largest <= even
          ? samples
          : application.results(kept, new KeyReservoir.Draw<>(even, (double) most / total));
    } finally {
      application.driver().unpersist(kept.id());
    }
  }
}
