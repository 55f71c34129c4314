package dev.heddle.api.transform;

import dev.heddle.api.action.Retrieval;
import dev.heddle.api.sampling.Sampling;
import dev.heddle.api.transform.RangeBounds.Candidate;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.RangePartitioner$;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;
import scala.Product2;
import scala.Tuple2;
import scala.Tuple3;
import scala.util.hashing.package$;

/**
 * Samples the keys that Spark would, since a query's bounds decide its files and its seeded random
 * numbers. The seeds come from the ids of the RDDs.
 */
final class BoundsInternals {
  private BoundsInternals() {}

  /** A partition that is too large for an even share of the sample is computed again. */
  static <K> List<Candidate<K>> sample(RDD<? extends Product2<K, ?>> pairs, double size) {
    int even = (int) Math.ceil(RangeBounds.OVERSAMPLING * size / pairs.getNumPartitions());
    Tuple2<Object, Tuple3<Object, Object, Object>[]> sketch =
        RangePartitioner$.MODULE$.sketch(keys(pairs), even, ScalaCollections.anyTag());
    double rate = Math.min(1, size / Math.max(1, (Long) sketch._1()));
    List<Candidate<K>> candidates = new ArrayList<>();
    Set<Object> large = new HashSet<>();
    for (Tuple3<Object, Object, Object> partition : sketch._2()) {
      long population = (Long) partition._2();
      List<Object> kept = Arrays.asList((Object[]) partition._3());
      if (rate * population > even) {
        large.add(partition._1());
      } else {
        add(kept, (double) population / kept.size(), candidates);
      }
    }
    if (!large.isEmpty()) {
      RDD<Object> rest = PartitionPruningRDD.create(keys(pairs), large::contains);
      long seed = package$.MODULE$.byteswap32(-pairs.id() - 1);
      add(Retrieval.collect(Sampling.sample(rest, false, rate, seed)), 1 / rate, candidates);
    }
    return candidates;
  }

  private static RDD<Object> keys(RDD<? extends Product2<?, ?>> pairs) {
    return Records.map(
        Unchecked.<RDD<Product2<?, ?>>>cast(pairs), new First(), ScalaCollections.anyTag());
  }

  private record First() implements Function<Product2<?, ?>, Object> {
    @Override
    public Object call(Product2<?, ?> pair) {
      return pair._1();
    }
  }

  private static <K> void add(List<Object> keys, double weight, List<Candidate<K>> candidates) {
    for (Object key : keys) {
      candidates.add(new Candidate<>(Unchecked.cast(key), (float) weight));
    }
  }
}
