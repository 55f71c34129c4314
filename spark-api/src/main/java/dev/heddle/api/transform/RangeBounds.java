package dev.heddle.api.transform;

import dev.heddle.dataflow.sort.RangeSearch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.rdd.RDD;
import scala.Product2;

/** Samples a dataset's keys, to find those that cut it into ranges of about equal size. */
public final class RangeBounds {
  private static final double LARGEST_SAMPLE = 1e6;
  static final int OVERSAMPLING = 3;

  /** A sampled key, and how many records it stands for. */
  record Candidate<K>(K key, double weight) {}

  private RangeBounds() {}

  /** The greatest key of each range but the last. Too few distinct keys give fewer ranges. */
  public static <K> List<K> find(
      RDD<? extends Product2<K, ?>> pairs, int ranges, int samplesPerRange, Comparator<K> order) {
    if (ranges <= 1 || pairs.getNumPartitions() == 0) {
      return List.of();
    }
    List<Candidate<K>> candidates =
        BoundsInternals.sample(pairs, Math.min((double) ranges * samplesPerRange, LARGEST_SAMPLE));
    candidates.sort((first, second) -> order.compare(first.key(), second.key()));
    double total = 0;
    for (Candidate<K> candidate : candidates) {
      total += candidate.weight();
    }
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
}
