package dev.heddle.dataflow.codec;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Numbers the objects of one record in the order in which they are added. Not thread-safe. */
final class Identities {
  static final int ABSENT = -1;

  /** Most records hold a few objects, for which a scan beats any hash. */
  private static final int SCANNED = 24;

  private static final int KEPT_CAPACITY = 1 << 12;
  private static final int LONGEST_HASHED_STRING = 40;
  private static final int CLASH = -2;
  private static final long[] NO_LINKS = {};
  private static final int[] NO_BUCKETS = {};

  private @Nullable Object[] objects = new Object[8];
  private int count;

  /** For each object, its hash above the number of the next in its bucket, plus one. */
  private long[] links = NO_LINKS;

  /** The number of each bucket's newest object, plus one. */
  private int[] buckets = NO_BUCKETS;

  /** The latest object that was not found, and the hash under which it belongs. */
  private @Nullable Object missed;

  private int missedHash;

  void clear() {
    if (count > KEPT_CAPACITY) {
      objects = new Object[8];
      links = NO_LINKS;
      buckets = NO_BUCKETS;
    }
    count = 0;
  }

  /** Finds none of the objects so far again, but goes on counting. */
  void hideAll() {
    Arrays.fill(objects, 0, count, null);
  }

  int find(Object value) {
    if (count > SCANNED) {
      return findHashed(value);
    }
    for (int number = count - 1; number >= 0; number--) {
      if (objects[number] == value) {
        return number;
      }
    }
    return ABSENT;
  }

  /** A null only takes up a number. */
  int add(@Nullable Object value) {
    if (count == objects.length) {
      objects = Arrays.copyOf(objects, count + (count < KEPT_CAPACITY ? 3 * count : count / 2));
    }
    objects[count] = value;
    if (count >= SCANNED) {
      index();
    }
    return count++;
  }

  /**
   * An object's first identity hash is slow, so the common values go by their contents. One whose
   * hash is taken goes by its identity after all, so that equal ones form no long chain.
   */
  private int findHashed(Object value) {
    int hash = quickHash(value);
    int number = probe(value, hash);
    if (number == CLASH) {
      hash = System.identityHashCode(value);
      number = probe(value, hash);
    }
    missed = value;
    missedHash = hash;
    return Math.max(number, ABSENT);
  }

  private static int quickHash(Object value) {
    if (isQuickToHash(value)) {
      return value.hashCode();
    }
    return value instanceof Tuple2<?, ?> pair
            && isQuickToHash(pair._1())
            && isQuickToHash(pair._2())
        ? pair._1().hashCode() * 0x9e3779b1 + pair._2().hashCode() + 1
        : System.identityHashCode(value);
  }

  private static boolean isQuickToHash(@Nullable Object value) {
    return value instanceof String text
        ? text.length() <= LONGEST_HASHED_STRING
        : value instanceof Long || value instanceof Integer || value instanceof Double;
  }

  private int probe(Object value, int hash) {
    int outcome = ABSENT;
    for (int number = buckets[bucketOf(hash)] - 1; number >= 0; number = (int) links[number] - 1) {
      if ((int) (links[number] >> Integer.SIZE) == hash) {
        if (objects[number] == value) {
          return number;
        }
        outcome = CLASH;
      }
    }
    return outcome;
  }

  /** Neighbouring hashes get neighbouring buckets, which spares the processor's cache. */
  private int bucketOf(int hash) {
    int bits = Integer.numberOfTrailingZeros(buckets.length);
    return (hash + (((hash >>> bits) * 0x9e3779b9) >>> -bits)) & (buckets.length - 1);
  }

  /** Enters the object that is being added, and the scanned ones if it is the first past them. */
  private void index() {
    if (links.length < objects.length) {
      links = Arrays.copyOf(links, objects.length);
    }
    if (count == SCANNED) {
      buckets = new int[256];
      missed = null;
      for (int number = 0; number < count; number++) {
        enter(number);
      }
    } else if (count == buckets.length) {
      buckets = new int[count < 1 << 20 ? 4 * count : 2 * count];
      for (int number = 0; number < count; number++) {
        link(number, (int) (links[number] >> Integer.SIZE));
      }
    }
    enter(count);
  }

  @SuppressWarnings("ReferenceEquality")
  private void enter(int number) {
    Object value = objects[number];
    if (value != null && value != missed) {
      findHashed(value);
    }
    link(number, value == null ? ~number : missedHash);
  }

  private void link(int number, int hash) {
    int bucket = bucketOf(hash);
    links[number] = (long) hash << Integer.SIZE | buckets[bucket];
    buckets[bucket] = number + 1;
  }
}
