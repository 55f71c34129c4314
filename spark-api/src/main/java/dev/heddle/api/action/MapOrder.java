package dev.heddle.api.action;

import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaRelease;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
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

  private MapOrder() {}

  /** The order of Scala's mutable map, sized for these pairs: by bucket, and then by hash. */
  static <K, V> List<Tuple2<K, V>> ofTable(List<Tuple2<K, V>> pairs) {
    if (ScalaRelease.IS_2_12) {
      return ScalaCollections.toJava(ScalaResults.table(pairs));
    }
    long buckets = Math.max(16, (pairs.size() + 1L) * 4 / 3);
    int bucketBits = Long.SIZE - Long.numberOfLeadingZeros(buckets - 1);
    long[] ranks =
        rank(
            pairs,
            hash -> Integer.rotateRight(hash ^ (hash >>> 16) ^ Integer.MIN_VALUE, bucketBits));
    List<Tuple2<K, V>> ordered = new ArrayList<>(ranks.length);
    for (long rank : ranks) {
      ordered.add(pairs.get((int) rank));
    }
    return ordered;
  }

  /** The order of Scala's immutable map: a short list, or a trie on hash digits, lowest first. */
  static <K, V> List<Tuple2<K, V>> ofTrie(List<Tuple2<K, V>> pairs) {
    if (pairs.size() <= LONGEST_PLAIN_LIST) {
      return pairs;
    }
    if (ScalaRelease.IS_2_12) {
      return ofOlderTrie(pairs);
    }
    long[] ranks = rank(pairs, hash -> reverseDigits(Hashing.improve(hash)));
    List<Tuple2<K, V>> ordered = new ArrayList<>(ranks.length);
    walk(ranks, 0, ranks.length, Long.SIZE, index -> ordered.add(pairs.get(index)));
    return ordered;
  }

  /** Asks Scala 2.12's own map for its order. */
  private static <K, V> List<Tuple2<K, V>> ofOlderTrie(List<Tuple2<K, V>> pairs) {
    Map<K, List<Tuple2<K, V>>> byKey = new ResultMap<>();
    pairs.forEach(pair -> byKey.computeIfAbsent(pair._1(), key -> new ArrayList<>(1)).add(pair));
    List<Tuple2<K, V>> ordered = new ArrayList<>(pairs.size());
    ScalaCollections.toJava(ScalaCollections.map(byKey))
        .forEach(entry -> ordered.addAll(entry._2()));
    return ordered;
  }

  /** A sorted long for each pair: its hash's rank in the high half, and its index in the low. */
  private static <K, V> long[] rank(List<Tuple2<K, V>> pairs, IntUnaryOperator rankOfHash) {
    long[] ranks = new long[pairs.size()];
    for (int index = 0; index < ranks.length; index++) {
      int rank = rankOfHash.applyAsInt(Statics.anyHash(pairs.get(index)._1()));
      ranks[index] = ((long) (rank ^ Integer.MIN_VALUE) << Integer.SIZE) | index;
    }
    Arrays.sort(ranks);
    return ranks;
  }

  private static int reverseDigits(int hash) {
    int reversed = 0;
    for (int done = 0; done < Integer.SIZE; done += DIGIT_BITS) {
      int width = Math.min(DIGIT_BITS, Integer.SIZE - done);
      reversed = (reversed << width) | ((hash >>> done) & ((1 << width) - 1));
    }
    return reversed;
  }

  /**
   * Visits a run of ranks that agree from the given bit up. As in Scala's trie, a rank that is
   * alone with its next digit comes before those that share a digit.
   */
  private static void walk(long[] ranks, int from, int until, int bit, IntConsumer visitor) {
    // Once the hash is used up, the indexes tell all ranks apart.
    int next = bit == Integer.SIZE ? 0 : Math.max(Integer.SIZE, bit - DIGIT_BITS);
    for (int start = from, end; start < until; start = end) {
      end = endOfRun(ranks, start, until, next);
      if (end - start == 1) {
        visitor.accept((int) ranks[start]);
      }
    }
    for (int start = from, end; start < until; start = end) {
      end = endOfRun(ranks, start, until, next);
      if (end - start > 1) {
        walk(ranks, start, end, next, visitor);
      }
    }
  }

  private static int endOfRun(long[] ranks, int start, int until, int bit) {
    int end = start + 1;
    while (end < until && ranks[end] >>> bit == ranks[start] >>> bit) {
      end++;
    }
    return end;
  }
}
