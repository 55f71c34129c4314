package dev.heddle.dataflow.memory;

import dev.heddle.dataflow.scala.CollectionForm;
import dev.heddle.dataflow.scala.ScalaType;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Estimates the sizes of many values by measuring a few. A quick glance at each value puts it in a
 * group of about its size. Each group is sampled separately, so a rare large value is not missed.
 */
public final class SizeSampler {
  private static final int LONGEST_GAP = 4096;
  private static final long BYTES_A_SAMPLE = 1 << 20;
  private static final int GLANCED_DEPTH = 3;
  private static final int GLANCED_ELEMENTS = 32;
  private static final int DEEP_OBJECTS = 24;
  private static final int OBJECT_BULK = 32;

  /** Values whose bulk is within a factor of two. */
  private static final class Group {
    long count;
    long nextSample;
    long latest;
  }

  private final @Nullable Group[] groups = new Group[Integer.SIZE + 1];
  private @Nullable SizeEstimator estimator;

  /** The objects that the last glance met below its usual depth, such as a shared schema. */
  private final @Nullable Object[] deep = new Object[DEEP_OBJECTS];

  private int deepCount;

  /** How many cells of lists the glances may yet count. Each value adds a few. */
  private long spareCells = 1 << 10;

  public SizeSampler() {}

  SizeSampler(SizeEstimator estimator) {
    this.estimator = estimator;
  }

  /** The size of the value, or of a recent one like it. Their sum is an estimate of the total. */
  public long weigh(@Nullable Object value) {
    if (value == null) {
      return 0;
    }
    deepCount = 0;
    spareCells += GLANCED_ELEMENTS;
    long bulk = Math.min(Integer.MAX_VALUE, glance(value, GLANCED_DEPTH));
    int rank = Integer.numberOfLeadingZeros((int) bulk);
    Group group = groups[rank];
    if (group == null) {
      group = new Group();
      groups[rank] = group;
    }
    if (group.count++ == group.nextSample) {
      sample(value, group);
    }
    return group.latest;
  }

  /** A group's first few values are all measured, as the first includes what they share. */
  private void sample(Object value, Group group) {
    estimator = estimator == null ? new SizeEstimator() : estimator;
    group.latest = estimator.measure(value);
    long gap =
        Math.min(Math.min(LONGEST_GAP, group.count / 6), BYTES_A_SAMPLE / (group.latest + 1));
    // The gaps vary, so that the samples cannot fall into step with a pattern in the data.
    long scatter = group.count * 0x9e3779b97f4a7c15L >>> 40;
    group.nextSample = group.count + gap - scatter % (gap / 2 + 1);
  }

  /** A quick figure that grows with the value's size. It looks to this depth, and a little more. */
  private long glance(@Nullable Object value, int depth) {
    if (value instanceof String text) {
      return OBJECT_BULK + (long) text.length();
    }
    if (value == null || value instanceof Long || value instanceof Integer) {
      return 0;
    }
    if (value instanceof Tuple2<?, ?> pair && depth > 0) {
      return OBJECT_BULK + glance(pair._1(), depth - 1) + glance(pair._2(), depth - 1);
    }
    Shape shape = Shape.of(value.getClass());
    return switch (shape.kind()) {
      case AMBIENT, FIXED -> shape.bytes();
      case PRIMITIVES -> shape.bytes() * Array.getLength(value);
      case REFERENCES -> {
        Object[] array = (Object[]) value;
        long bulk = (long) OBJECT_BULK * array.length;
        int glanced = opens(value, depth) ? Math.min(array.length, GLANCED_ELEMENTS) : 0;
        for (int index = 0; index < glanced; index++) {
          bulk += glance(array[index], 0);
        }
        yield bulk;
      }
      case LINKED -> {
        Collection<?> elements = value instanceof Map<?, ?> map ? map.values() : (List<?>) value;
        long bulk = 2L * OBJECT_BULK * elements.size();
        yield elements.size() <= GLANCED_ELEMENTS && opens(value, depth)
            ? bulk + glanceAtEach(elements.iterator())
            : bulk;
      }
      case COUNTED -> {
        long size = count(value);
        yield OBJECT_BULK * size
            + (size > 0 && size <= GLANCED_ELEMENTS && opens(value, depth)
                ? glanceAtEach(CollectionForm.elements(value))
                : 0);
      }
      case FIELDS -> {
        long bulk = shape.bytes();
        int glanced = opens(value, depth) ? shape.references().length : 0;
        for (int index = 0; index < glanced; index++) {
          bulk += glance(shape.references()[index].get(value), depth - 1);
        }
        yield bulk;
      }
    };
  }

  /** Counts elements. Lists are walked within an allowance, as all values may share a long one. */
  private long count(Object collection) {
    if (ScalaType.of(collection.getClass()) != ScalaType.LIST_CELL) {
      return CollectionForm.size(collection);
    }
    int cells = CollectionForm.lengthOfList(collection, (int) Math.min(spareCells, 1 << 30));
    spareCells -= cells;
    return cells;
  }

  private long glanceAtEach(Iterator<?> elements) {
    long bulk = 0;
    try {
      for (int glanced = 0; glanced < GLANCED_ELEMENTS && elements.hasNext(); glanced++) {
        bulk += glance(elements.next(), 0);
      }
      return bulk;
    } catch (ConcurrentModificationException | NoSuchElementException shared) {
      // Another thread is changing the collection, so it is shared and is not counted.
      return 0;
    }
  }

  /**
   * Whether to look inside an object. Below the usual depth only a few are opened, and none that
   * the last value had in the same place.
   */
  @SuppressWarnings("ReferenceEquality")
  private boolean opens(Object value, int depth) {
    if (depth > 0 || deepCount == deep.length) {
      return depth > 0;
    }
    boolean own = deep[deepCount] != value;
    deep[deepCount++] = value;
    return own;
  }

  /** Lets go of the values that it has measured. */
  public void forget() {
    estimator = null;
    Arrays.fill(deep, null);
  }
}
