package dev.heddle.dataflow.sort;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.math.Ordering;

/** Finds a key's place among the sorted bounds of some ranges. Thread-safe. */
public final class RangeSearch<K> {
  /** With more bounds than this, Spark places a key by {@code compare}, and not by {@code gt}. */
  private static final int FEW_BOUNDS = 128;

  private final Comparator<K> order;
  private final List<K> bounds;
  private final OrderShape shape;
  private final boolean asksGreater;

  /** Each bound's first eight {@link KeyDigits}, or null if they cannot replace the comparator. */
  private final long @Nullable [] prefixes;

  public RangeSearch(Comparator<K> order, List<K> bounds) {
    this.order = order;
    this.bounds = bounds;
    this.shape = OrderShape.of(order);
    this.asksGreater = bounds.size() <= FEW_BOUNDS && order instanceof Ordering;
    // For the simple kinds of key, the comparator is as quick as a prefix.
    boolean composite =
        shape.core() == OrderShape.Kind.TUPLE || shape.core() == OrderShape.Kind.OPTION;
    this.prefixes = composite ? prefixesOf(bounds, new KeyDigits(shape)) : null;
  }

  private static long @Nullable [] prefixesOf(List<?> bounds, KeyDigits digits) {
    long[] prefixes = bounds.stream().mapToLong(bound -> digits.of(bound, 0)).toArray();
    return digits.failed ? null : prefixes;
  }

  /**
   * Compares as Spark does, by an {@code Ordering}'s {@code gt}, which may disagree with its {@code
   * compare}: in Scala 2.12, NaN is greater than nothing, and 0.0 is not greater than -0.0.
   */
  public static <K> boolean isGreater(Comparator<K> order, K first, K second) {
    return order instanceof Ordering<K> ordering
        ? ordering.gt(first, second)
        : order.compare(first, second) > 0;
  }

  /** How many bounds are less than the key. */
  public int boundsBelow(K key) {
    long[] known = prefixes;
    long prefix = 0;
    if (known != null) {
      KeyDigits digits = new KeyDigits(shape);
      prefix = digits.of(key, 0);
      known = digits.failed ? null : known;
    }
    int low = 0;
    int high = bounds.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (known != null && prefix != known[middle]
          ? Long.compareUnsigned(prefix, known[middle]) > 0
          : isAbove(key, bounds.get(middle))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private boolean isAbove(K key, K bound) {
    return asksGreater ? isGreater(order, key, bound) : order.compare(key, bound) > 0;
  }
}
