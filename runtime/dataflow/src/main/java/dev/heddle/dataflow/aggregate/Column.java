package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.memory.Prefetcher;
import dev.heddle.dataflow.memory.SizeEstimator;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A growing array that holds no object for each element for as long as all are of one common type.
 * That spares the cache misses and the collector's work of millions of them. Numbers are unboxed
 * from the start; pairs, strings, decimals and dates are taken apart once there are too many for
 * the cache.
 */
final class Column {
  private static final long[] NO_NUMBERS = {};
  private static final Object[] NO_OBJECTS = {};
  private static final int DEEPEST_PAIR = 2;

  private enum Form {
    EMPTY,
    LONGS,
    INTEGERS,
    DOUBLES,
    /** Into {@code texts}, {@code halves} or numbers by {@code packing}, whichever is there. */
    TAKEN_APART,
    OBJECTS
  }

  private record Halves(Column first, Column second) {}

  private final boolean holdsKeys;
  private final int depth;
  private Form form = Form.EMPTY;
  private long[] numbers = NO_NUMBERS;
  private @Nullable Object[] objects = NO_OBJECTS;
  private @Nullable TextStore texts;
  private @Nullable Halves halves;
  private @Nullable Packing packing;
  private int size;

  /** Keys are never replaced, and only their strings are packed. */
  Column(boolean holdsKeys) {
    this(holdsKeys, 0);
  }

  private Column(boolean holdsKeys, int depth) {
    this.holdsKeys = holdsKeys;
    this.depth = depth;
  }

  int size() {
    return size;
  }

  void add(@Nullable Object value) {
    if (form == Form.EMPTY) {
      form = formOf(value);
    }
    if (halves != null && value instanceof Tuple2<?, ?> pair && isPair(pair)) {
      halves.first().add(pair._1());
      halves.second().add(pair._2());
      size++;
      return;
    }
    if (halves != null) {
      box();
    }
    if (size == (form == Form.OBJECTS ? objects.length : numbers.length)) {
      grow(value);
    } else {
      set(size++, value);
    }
  }

  private void grow(@Nullable Object value) {
    int capacity = Math.max(16, size * 2);
    if (form != Form.OBJECTS) {
      numbers = Arrays.copyOf(numbers, capacity);
    } else if (size != PairBatch.WORTHWHILE_KEYS || !takeApart()) {
      objects = Arrays.copyOf(objects, capacity);
    }
    add(value);
  }

  private boolean takeApart() {
    @Nullable Object[] whole = objects;
    boolean strings = holdsKeys;
    boolean pairs = depth < DEEPEST_PAIR;
    for (Object element : whole) {
      strings &= element instanceof String;
      pairs &= isPair(element);
    }
    if (strings) {
      texts = new TextStore();
    } else if (pairs) {
      halves = new Halves(new Column(holdsKeys, depth + 1), new Column(holdsKeys, depth + 1));
    } else {
      packing = Packing.ofAll(whole);
      if (packing == null) {
        return false;
      }
    }
    form = Form.TAKEN_APART;
    objects = NO_OBJECTS;
    size = 0;
    for (Object element : whole) {
      add(element);
    }
    return true;
  }

  private static boolean isPair(@Nullable Object value) {
    return value != null && value.getClass() == Tuple2.class;
  }

  private static Form formOf(@Nullable Object value) {
    if (value instanceof Long) {
      return Form.LONGS;
    }
    if (value instanceof Integer) {
      return Form.INTEGERS;
    }
    return value instanceof Double ? Form.DOUBLES : Form.OBJECTS;
  }

  void set(int index, @Nullable Object value) {
    if (form == Form.OBJECTS) {
      // Storing an unchanged reference would still dirty its card for the collector.
      if (objects[index] != value) {
        objects[index] = value;
      }
    } else if (form == Form.LONGS && value instanceof Long number) {
      numbers[index] = number;
    } else if (form == Form.INTEGERS && value instanceof Integer number) {
      numbers[index] = number;
    } else {
      setOther(index, value);
    }
  }

  /**
   * Adds a number to an element. False, with nothing done, unless it is unboxed and of that type.
   */
  boolean increase(int index, Object value) {
    if (form == Form.INTEGERS && value instanceof Integer number) {
      numbers[index] = (int) numbers[index] + number;
    } else if (form == Form.LONGS && value instanceof Long number) {
      numbers[index] += number;
    } else if (form == Form.DOUBLES && value instanceof Double number) {
      numbers[index] = Double.doubleToRawLongBits(Double.longBitsToDouble(numbers[index]) + number);
    } else {
      return false;
    }
    return true;
  }

  private void setOther(int index, @Nullable Object value) {
    long packed = packing == null ? Packing.NONE : packing.pack(value);
    if (form == Form.DOUBLES && value instanceof Double number) {
      numbers[index] = Double.doubleToRawLongBits(number);
    } else if (texts != null && value instanceof String text) {
      numbers[index] = texts.add(text);
    } else if (halves != null && value instanceof Tuple2<?, ?> pair && isPair(pair)) {
      halves.first().set(index, pair._1());
      halves.second().set(index, pair._2());
    } else if (packed != Packing.NONE) {
      numbers[index] = packed;
    } else {
      box();
      objects[index] = value;
    }
  }

  private void box() {
    objects = new Object[size + size / 2 + 1];
    for (int index = 0; index < size; index++) {
      objects[index] = get(index);
    }
    numbers = NO_NUMBERS;
    texts = null;
    halves = null;
    packing = null;
    form = Form.OBJECTS;
  }

  @Nullable Object get(int index) {
    if (form == Form.OBJECTS) {
      return objects[index];
    }
    if (form == Form.LONGS) {
      return Long.valueOf(numbers[index]);
    }
    return form == Form.INTEGERS ? Integer.valueOf((int) numbers[index]) : getOther(index);
  }

  private Object getOther(int index) {
    if (texts != null) {
      return texts.get(numbers[index]);
    }
    if (halves != null) {
      return new Tuple2<>(halves.first().get(index), halves.second().get(index));
    }
    return packing != null
        ? packing.unpack(numbers[index])
        : Double.valueOf(Double.longBitsToDouble(numbers[index]));
  }

  boolean equalsAt(int index, @Nullable Object value) {
    return form == Form.OBJECTS
        ? Objects.equals(value, objects[index])
        : isSameAt(index, value) || Objects.equals(value, get(index));
  }

  /** Never true of unequal values. May be false of equal ones, such as (1, 1) and (1L, 1L). */
  private boolean isSameAt(int index, @Nullable Object value) {
    if (value instanceof String text) {
      return texts == null ? text.equals(get(index)) : texts.matches(numbers[index], text);
    }
    if (form == Form.LONGS) {
      return value instanceof Long number && number == numbers[index];
    }
    if (form == Form.INTEGERS) {
      return value instanceof Integer number && number == numbers[index];
    }
    if (form == Form.OBJECTS) {
      // Inside a tuple, numbers compare by other rules than their own.
      Object held = objects[index];
      return value == held || (!(value instanceof Number) && value != null && value.equals(held));
    }
    if (packing != null) {
      return packing.pack(value) == numbers[index];
    }
    return halves != null
        && value instanceof Tuple2<?, ?> pair
        && isPair(pair)
        && halves.first().isSameAt(index, pair._1())
        && halves.second().isSameAt(index, pair._2());
  }

  /** The heap that an element takes beyond one number or reference. */
  long measure(int index, SizeEstimator estimator) {
    if (halves != null) {
      return 2 * Long.BYTES
          + halves.first().measure(index, estimator)
          + halves.second().measure(index, estimator);
    }
    if (texts != null) {
      return texts.measure(numbers[index], estimator);
    }
    return form == Form.OBJECTS ? estimator.measure(objects[index]) : 0;
  }

  /** Reads the elements at the indexes, and what they point to first. The result means nothing. */
  long touch(int[] indexes, int count, Prefetcher prefetcher) {
    if (halves != null) {
      return halves.first().touch(indexes, count, prefetcher)
          + halves.second().touch(indexes, count, prefetcher);
    }
    if (form != Form.OBJECTS) {
      long sum = 0;
      for (int at = 0; at < count; at++) {
        sum += numbers[indexes[at]];
      }
      return texts == null ? sum : sum + texts.touch(numbers, indexes, count);
    }
    return prefetcher.touch(objects, indexes, count);
  }
}
