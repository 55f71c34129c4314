package dev.heddle.api.action;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.Hashing;
import scala.runtime.Statics;

/**
 * Puts pairs in the order in which Spark's maps give them, which decides what a program prints and
 * how it breaks ties. Pairs with equal keys keep their order.
 */
final class MapOrder {
  private static final int LONGEST_PLAIN_LIST = 4;
  private static final int DIGIT_BITS = 5;
  private static final int DIGITS = 1 << DIGIT_BITS;

  private MapOrder() {}

  /** Scala's mutable map, sized for these pairs: by bucket, and within a bucket by hash. */
  static <K, V> List<Tuple2<K, V>> ofTable(List<Tuple2<K, V>> pairs) {
    long buckets = Math.max(16, (pairs.size() + 1L) * 4 / 3);
    int bucketBits = Long.SIZE - Long.numberOfLeadingZeros(buckets - 1);
    long[] ranks = new long[pairs.size()];
    for (int index = 0; index < ranks.length; index++) {
      int hash = Statics.anyHash(pairs.get(index)._1());
      int rank = Integer.rotateRight(hash ^ (hash >>> 16) ^ Integer.MIN_VALUE, bucketBits);
      ranks[index] = ((long) (rank ^ Integer.MIN_VALUE) << Integer.SIZE) | index;
    }
    Arrays.sort(ranks);
    List<Tuple2<K, V>> ordered = new ArrayList<>(ranks.length);
    for (long rank : ranks) {
      ordered.add(pairs.get((int) rank));
    }
    return ordered;
  }

  /** Scala's immutable map: a short list, or else a trie on the digits of the hash. */
  static <K, V> List<Tuple2<K, V>> ofTrie(List<Tuple2<K, V>> pairs) {
    List<Tuple2<K, V>> ordered = new ArrayList<>(pairs.size());
    walk(pairs, pairs.size() <= LONGEST_PLAIN_LIST ? Integer.SIZE : 0, ordered);
    return ordered;
  }

  /** The pairs that are alone with their digit come before those that share one. */
  private static <K, V> void walk(List<Tuple2<K, V>> pairs, int shift, List<Tuple2<K, V>> ordered) {
    if (shift >= Integer.SIZE) {
      ordered.addAll(pairs);
      return;
    }
    List<@Nullable List<Tuple2<K, V>>> byDigit = new ArrayList<>(Collections.nCopies(DIGITS, null));
    for (Tuple2<K, V> pair : pairs) {
      int digit = (Hashing.improve(Statics.anyHash(pair._1())) >>> shift) & (DIGITS - 1);
      List<Tuple2<K, V>> alike = byDigit.get(digit);
      if (alike == null) {
        alike = new ArrayList<>(2);
        byDigit.set(digit, alike);
      }
      alike.add(pair);
    }
    for (List<Tuple2<K, V>> alike : byDigit) {
      if (alike != null && alike.size() == 1) {
        ordered.add(alike.get(0));
      }
    }
    for (List<Tuple2<K, V>> alike : byDigit) {
      if (alike != null && alike.size() > 1) {
        walk(alike, shift + DIGIT_BITS, ordered);
      }
    }
  }
}
