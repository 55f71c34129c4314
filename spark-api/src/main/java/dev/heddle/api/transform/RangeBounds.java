package dev.heddle.api.transform;

import dev.heddle.api.context.Application;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.sampling.InputExcerpt;
import dev.heddle.dataflow.sampling.KeyReservoir;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;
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
              || order.compare(candidate.key(), bounds.get(bounds.size() - 1)) > 0)) {
        bounds.add(candidate.key());
        target += total / wanted;
      }
    }
    return bounds;
  }

  /** Samples an excerpt of the input, unless too little of it comes through to speak for all. */
  private static <K> List<KeyReservoir.Sample<K>> sample(RDD<?> pairs, double size) {
    Node<Product2<K, ?>> whole = Unchecked.cast(pairs.node());
    Node<Product2<K, ?>> excerpt = InputExcerpt.of(whole, (int) size);
    if (excerpt != null) {
      List<KeyReservoir.Sample<K>> samples = sample(pairs.application(), excerpt, size);
      long keys = 0;
      long lines = 0;
      for (KeyReservoir.Sample<K> sample : samples) {
        keys += sample.population();
        lines += sample.inputRecords();
      }
      if (keys >= size && keys >= lines / 4) {
        return samples;
      }
    }
    return sample(pairs.application(), whole, size);
  }

  /** Partitions that prove much larger than the average are sampled again, more densely. */
  private static <K> List<KeyReservoir.Sample<K>> sample(
      Application application, Node<Product2<K, ?>> node, double size) {
    int capacity = (int) Math.ceil(OVERSAMPLING * size / node.partitionCount());
    List<KeyReservoir.Sample<K>> samples = application.results(node, new KeyReservoir<>(capacity));
    long total = 0;
    long largest = 0;
    for (KeyReservoir.Sample<K> sample : samples) {
      total += sample.population();
      largest = Math.max(largest, sample.population());
    }
    double rate = Math.min(1, size / Math.max(1, total));
    if (rate * largest > capacity) {
      int[] large =
          IntStream.range(0, samples.size())
              .filter(partition -> rate * samples.get(partition).population() > capacity)
              .toArray();
      application.run(
          node,
          large,
          new KeyReservoir<K>((int) Math.ceil(rate * largest)),
          (index, sample) -> samples.set(large[index], sample));
    }
    return samples;
  }
}
