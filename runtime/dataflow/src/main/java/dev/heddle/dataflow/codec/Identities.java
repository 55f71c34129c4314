package dev.heddle.dataflow.codec;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Numbers the objects of one record in the order in which they are added. Not thread-safe.
 *
 * <p>Nearly every search is for an object that is absent. So the table's slots come in groups of
 * eight, with one byte of each slot's hash packed into a word, and that word alone usually ends the
 * search.
 */
final class Identities {
  static final int ABSENT = -1;

  /** Most records hold a few objects, for which a scan beats any hash. */
  private static final int SCANNED = 24;

  private static final int KEPT_CAPACITY = 1 << 12;
  private static final int LONGEST_HASHED_STRING = 40;
  private static final int CLASH = -2;
  private static final int FEWEST_GROUPS = 32;
  private static final int OBJECTS_A_GROUP = 5;
  private static final int CACHED = 1 << 14;
  private static final int AHEAD = 64;
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final long[] NO_MARKS = {};
  private static final int[] NO_INTS = {};

  private @Nullable Object[] objects = new Object[8];
  private int count;

  /** The hash under which each object is entered. */
  private int[] hashes = NO_INTS;

  /** A byte for each slot, which has its high bit set if the slot is taken. */
  private long[] marks = NO_MARKS;

  /** The number of each slot's object. */
  private int[] slots = NO_INTS;

  /** The latest object that was not found, and the hash under which it belongs. */
  private @Nullable Object missed;

  private int missedHash;

  /** A meaningless sum, so that the compiler keeps the loads of {@link #lookAhead}. */
  @SuppressWarnings("UnusedVariable")
  private long touched;

  /** Keeps the table for the next record, unless it is large or the last record barely used it. */
  void clear() {
    if (count > SCANNED && (count > KEPT_CAPACITY || count < marks.length / 4)) {
      objects = new Object[8];
      hashes = NO_INTS;
      marks = NO_MARKS;
      slots = NO_INTS;
    }
    count = 0;
  }

  /** Makes the objects added so far impossible to find, without restarting the numbering. */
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

  /**
   * Called before each element of a list. Where the table has outgrown the processor's cache, it
   * reads the groups of the next few elements in a tight loop, so that the misses overlap.
   */
  void lookAhead(List<?> list, int position) {
    if (count < CACHED || position % AHEAD != 0) {
      return;
    }
    int[] coming = new int[3 * AHEAD];
    int size = 0;
    for (int at = position; at < Math.min(list.size(), position + AHEAD); at++) {
      coming[size++] = quickHash(list.get(at));
      if (list.get(at) instanceof Tuple2<?, ?> pair) {
        coming[size++] = ownHash(pair._1());
        coming[size++] = ownHash(pair._2());
      }
    }
    for (int at = 0; at < size; at++) {
      int group = groupOf(coming[at]);
      touched += marks[group] + slots[group * Long.BYTES];
    }
  }

  /** Gives the object the next number. A null uses up a number, and is never found. */
  int add(@Nullable Object value) {
    if (count == objects.length) {
      objects = Arrays.copyOf(objects, count + (count < KEPT_CAPACITY ? 3 * count : count));
    }
    objects[count] = value;
    if (count >= SCANNED) {
      index();
    }
    return count++;
  }

  /**
   * An object's first identity hash is slow, so common values are hashed by their contents. If
   * another object already has that hash, the identity hash is used after all, so that equal values
   * form no long chain.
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

  private static int quickHash(@Nullable Object value) {
    return value instanceof Tuple2<?, ?> pair
        ? ownHash(pair._1()) * 31 + ownHash(pair._2()) * 0x85ebca6b + 1
        : ownHash(value);
  }

  private static int ownHash(@Nullable Object value) {
    if (value instanceof String text && text.length() <= LONGEST_HASHED_STRING) {
      return text.hashCode();
    }
    return value instanceof Long || value instanceof Integer || value instanceof Double
        ? value.hashCode()
        : System.identityHashCode(value);
  }

  /** Neighbouring hashes get neighbouring groups, which spares the processor's cache. */
  private int groupOf(int hash) {
    int bits = Integer.numberOfTrailingZeros(marks.length);
    return (hash + (((hash >>> bits) * 0x9e3779b9) >>> -bits)) & (marks.length - 1);
  }

  private static long markOf(int hash) {
    return hash * 0x85ebca6b >>> 25 | 0x80;
  }

  private int probe(Object value, int hash) {
    int outcome = ABSENT;
    int last = marks.length - 1;
    for (int group = groupOf(hash); ; group = (group + 1) & last) {
      long word = marks[group];
      long others = word ^ markOf(hash) * LOW_BITS;
      for (long same = (others - LOW_BITS) & ~others & HIGH_BITS; same != 0; same &= same - 1) {
        int number = slots[group * Long.BYTES + Long.numberOfTrailingZeros(same) / Byte.SIZE];
        if (hashes[number] == hash) {
          if (objects[number] == value) {
            return number;
          }
          outcome = CLASH;
        }
      }
      if (word >= 0) {
        // The group's last slot is free, so nothing has overflowed into the next.
        return outcome;
      }
    }
  }

  /** Enters the new object in the table. The first past the scanned objects enters those too. */
  private void index() {
    if (hashes.length < objects.length) {
      hashes = Arrays.copyOf(hashes, objects.length);
    }
    if (count == SCANNED) {
      emptyTable(Math.max(FEWEST_GROUPS, marks.length));
      missed = null;
      for (int number = 0; number < count; number++) {
        enter(number);
      }
    } else if (count == marks.length * OBJECTS_A_GROUP) {
      emptyTable(marks.length * (count < 1 << 20 ? 4 : 2));
      for (int number = 0; number < count; number++) {
        place(number);
      }
    }
    enter(count);
  }

  private void emptyTable(int groups) {
    if (groups == marks.length) {
      Arrays.fill(marks, 0);
    } else {
      marks = new long[groups];
      slots = new int[groups * Long.BYTES];
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void enter(int number) {
    Object value = objects[number];
    if (value != null && value != missed) {
      findHashed(value);
    }
    hashes[number] = value == null ? ~number : missedHash;
    place(number);
  }

  private void place(int number) {
    int hash = hashes[number];
    int last = marks.length - 1;
    int group = groupOf(hash);
    while (marks[group] < 0) {
      group = (group + 1) & last;
    }
    int taken = Long.bitCount(marks[group] & HIGH_BITS);
    marks[group] |= markOf(hash) << taken * Byte.SIZE;
    slots[group * Long.BYTES + taken] = number;
  }
}
