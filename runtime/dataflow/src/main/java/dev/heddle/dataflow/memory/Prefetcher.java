package dev.heddle.dataflow.memory;

import dev.heddle.dataflow.codec.Slot;
import org.jspecify.annotations.Nullable;

/**
 * Pulls a batch of objects, and the first few that each points to, into the processor's cache. Each
 * pass is a tight loop, so that its misses overlap. No code of the objects' own is run.
 */
public final class Prefetcher {
  private static final int FAN_OUT = 4;

  private final @Nullable Object[] found;
  private int size;
  private Class<?> lastType = Object.class;
  private Slot[] lastReferences = {};

  /** For batches of up to this many objects. */
  public Prefetcher(int batch) {
    found = new Object[FAN_OUT * batch];
  }

  /** Reads the objects at the indexes. The result means nothing, but keeps the loads alive. */
  public long touch(@Nullable Object[] objects, int[] indexes, int count) {
    long sum = 0;
    for (int at = 0; at < count; at++) {
      sum += read(objects[indexes[at]]);
    }
    size = 0;
    for (int at = 0; at < count; at++) {
      expand(objects[indexes[at]]);
    }
    for (int at = 0; at < size; at++) {
      sum += read(found[at]);
    }
    return sum;
  }

  private static int read(@Nullable Object object) {
    return object instanceof String text ? text.length() : 0;
  }

  private void expand(@Nullable Object object) {
    if (object instanceof Object[] array) {
      for (int index = 0; index < Math.min(FAN_OUT, array.length); index++) {
        add(array[index]);
      }
    } else if (object != null && !(object instanceof String || object instanceof Number)) {
      if (object.getClass() != lastType) {
        lastType = object.getClass();
        lastReferences = Shape.of(lastType).references();
      }
      for (int index = 0; index < Math.min(FAN_OUT, lastReferences.length); index++) {
        add(lastReferences[index].get(object));
      }
    }
  }

  private void add(@Nullable Object object) {
    if (object != null) {
      found[size++] = object;
    }
  }
}
