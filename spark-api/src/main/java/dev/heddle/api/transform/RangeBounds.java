package dev.heddle.api.transform;

import dev.heddle.api.context.Application;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ActionNode;
import dev.heddle.dataflow.sampling.KeyReservoir;
import dev.heddle.dataflow.sort.RangeSearch;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import scala.Product2;

/** Samples a dataset's keys, to find those that cut it into ranges of about equal size. */
public final class RangeBounds {
  private static final double LARGEST_SAMPLE = 1e6;
  private static final int OVERSAMPLING = 3;

  private record Candidate<K>(K key, double weight) {}

  private RangeBounds() {}

  /** The greatest key of each range but the last. Too few distinct keys give fewer ranges. */
  public static <K> List<K> find(
      RDD<? extends Product2<K, ?>> pairs, int ranges, int samplesPerRange, Comparator<K> order) {
    if (ranges <= 1 || pairs.getNumPartitions() == 0) {
      return List.of();
    }
    pairs.application().datasets().skipIds(2);
    List<Candidate<K>> candidates = new ArrayList<>();
    double total = 0;
    for (KeyReservoir.Sample<K> sample :
        RangeBounds.<K>sample(pairs, Math.min((double) ranges * samplesPerRange, LARGEST_SAMPLE))) {
      total += sample.population();
      for (K key : sample.keys()) {
        candidates.add(new Candidate<>(key, (double) sample.population() / sample.keys().size()));
      }
    }
    candidates.sort((first, second) -> order.compare(first.key(), second.key()));
    int wanted = Math.min(ranges, candidates.size());
    List<K> bounds = new ArrayList<>();
    double passed = 0;
    double target = total / wanted;
    for (Candidate<K> candidate : candidates) {
      passed += candidate.weight();
      if (passed >= target
          && bounds.size() < wanted - 1
          && (bounds.isEmpty()
              || RangeSearch.isGreater(order, candidate.key(), bounds.get(bounds.size() - 1)))) {
        bounds.add(candidate.key());
        target += total / wanted;
      }
    }
    return bounds;
  }

  /**
   * Computes the dataset once. Each partition caches enough keys to speak for the whole, and sends
   * an even share of them. Only if some prove much larger than the average are more keys fetched.
   */
  private static <K> List<KeyReservoir.Sample<K>> sample(RDD<?> pairs, double size) {
    Application application = pairs.application();
    int most = (int) (OVERSAMPLING * size);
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
