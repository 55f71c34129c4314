package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.scala.NumberPair;
import dev.heddle.types.bridge.TupleHashes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.runtime.Statics;

/**
 * Numbers distinct keys from zero, in the order in which they come. An open-addressed table whose
 * slots hold a hash and a number, so that a probe touches a key only when the hashes agree.
 */
public final class KeyIndex {
  /** What a key costs in the table and the two columns beside it, averaged over their growth. */
  public static final int BYTES_A_KEY = 48;

  /** A table with fewer keys stays in the processor's cache. */
  public static final int CACHED_KEYS = 1 << 13;

  public static final int MOST_KEYS = 1 << 28;

  private Column keys = new ObjectColumn(true, 0);
  private long[] slots = new long[32];
  private int shift = Integer.SIZE - 5;

  public int size() {
    return keys.size;
  }

  public Column keys() {
    return keys;
  }

  /** A hash with well-mixed high bits, since the keys of one partition share their low bits. */
  public static int hash(@Nullable Object key) {
    long bits;
    if (key instanceof String text) {
      bits = text.hashCode();
    } else if (key instanceof Long number) {
      bits = number;
    } else if (key instanceof Tuple2<?, ?> pair
        && (pair.getClass() == Tuple2.class || NumberPair.ofClass(pair.getClass()) != null)) {
      bits = TupleHashes.ofPair(Statics.anyHash(pair._1()), Statics.anyHash(pair._2()));
    } else {
      bits = Objects.hashCode(key);
    }
    bits *= 0x9e3779b97f4a7c15L;
    return (int) (((bits ^ bits >>> 32) * 0x9e3779b97f4a7c15L) >>> 32);
  }

  /** The key's number, or if it has none, a negative value to pass to {@link #insert}. */
  public int find(@Nullable Object key, int hash) {
    long[] table = slots;
    int mask = table.length - 1;
    for (int at = hash >>> shift; ; at = (at + 1) & mask) {
      long slot = table[at];
      if (slot == 0) {
        return ~at;
      }
      if ((int) (slot >>> 32) == hash && keys.equalsAt((int) slot - 1, key)) {
        return (int) slot - 1;
      }
    }
  }

  /** Fills in the number of the first key with each hash, or 0. The result only keeps the loads. */
  long guessNumbers(int[] hashes, int count, int[] numbers) {
    long[] table = slots;
    long sum = 0;
    for (int index = 0; index < count; index++) {
      sum += table[hashes[index] >>> shift];
    }
    for (int index = 0; index < count; index++) {
      int at = hashes[index] >>> shift;
      while (table[at] != 0 && (int) (table[at] >>> 32) != hashes[index]) {
        at = (at + 1) & (table.length - 1);
      }
      numbers[index] = Math.max(0, (int) table[at] - 1);
    }
    return sum;
  }

  public void insert(@Nullable Object key, int hash, int notFound) {
    keys = keys.put(size(), key);
    slots[~notFound] = (long) hash << 32 | size();
    if (size() > slots.length / 2) {
      grow();
    }
  }

  private void grow() {
    long[] larger = new long[slots.length * 2];
    int mask = larger.length - 1;
    shift--;
    for (long slot : slots) {
      if (slot != 0) {
        int at = (int) (slot >>> 32) >>> shift;
        while (larger[at] != 0) {
          at = (at + 1) & mask;
        }
        larger[at] = slot;
      }
    }
    slots = larger;
  }
}
