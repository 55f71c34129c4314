package dev.heddle.dataflow.aggregate;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A growing array that keeps longs, integers or doubles unboxed for as long as it holds only one of
 * those types. That spares the cache misses and the collector's work of millions of boxes.
 */
final class Column {
  private static final long[] NO_NUMBERS = {};
  private static final Object[] NO_OBJECTS = {};

  private enum Form {
    EMPTY,
    LONGS,
    INTEGERS,
    DOUBLES,
    OBJECTS
  }

  private Form form = Form.EMPTY;
  private long[] numbers = NO_NUMBERS;
  private @Nullable Object[] objects = NO_OBJECTS;
  private int size;

  int size() {
    return size;
  }

  boolean holdsObjects() {
    return form == Form.OBJECTS;
  }

  void add(@Nullable Object value) {
    if (form == Form.EMPTY) {
      form = formOf(value);
    }
    if (form == Form.OBJECTS) {
      if (size == objects.length) {
        objects = Arrays.copyOf(objects, Math.max(16, size * 2));
      }
    } else if (size == numbers.length) {
      numbers = Arrays.copyOf(numbers, Math.max(16, size * 2));
    }
    set(size++, value);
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
    } else if (form == Form.DOUBLES && value instanceof Double number) {
      numbers[index] = Double.doubleToRawLongBits(number);
    } else {
      box();
      objects[index] = value;
    }
  }

  private void box() {
    objects = new Object[numbers.length];
    for (int index = 0; index < size; index++) {
      objects[index] = get(index);
    }
    numbers = NO_NUMBERS;
    form = Form.OBJECTS;
  }

  @Nullable Object get(int index) {
    if (form == Form.OBJECTS) {
      return objects[index];
    }
    if (form == Form.LONGS) {
      return Long.valueOf(numbers[index]);
    }
    if (form == Form.INTEGERS) {
      return Integer.valueOf((int) numbers[index]);
    }
    return Double.valueOf(Double.longBitsToDouble(numbers[index]));
  }

  boolean equalsAt(int index, @Nullable Object value) {
    if (form == Form.OBJECTS) {
      Object held = objects[index];
      if (value instanceof String text) {
        return text.equals(held);
      }
      return value == held || (value != null && value.equals(held));
    }
    if (form == Form.LONGS) {
      return value instanceof Long number && number == numbers[index];
    }
    if (form == Form.INTEGERS) {
      return value instanceof Integer number && number == numbers[index];
    }
    return Objects.equals(value, get(index));
  }

  /** Reads the elements at the indexes, and what they point to first. The result means nothing. */
  long touch(int[] indexes, int count) {
    long sum = 0;
    if (form != Form.OBJECTS) {
      for (int at = 0; at < count; at++) {
        sum += numbers[indexes[at]];
      }
      return sum;
    }
    for (int at = 0; at < count; at++) {
      sum += objects[indexes[at]] == null ? 0 : 1;
    }
    for (int at = 0; at < count; at++) {
      Object element = objects[indexes[at]];
      if (element instanceof Tuple2<?, ?> pair) {
        sum += touch(pair._1) + touch(pair._2);
      } else {
        sum += touch(element instanceof Group<?> group ? group.firstHeld() : element);
      }
    }
    return sum;
  }

  private static int touch(@Nullable Object value) {
    return value instanceof String text ? text.length() : 0;
  }
}
