package dev.heddle.dataflow.sort;

import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The order of a sort. A null comparator means the natural one. */
record KeyOrder<K>(@Nullable Comparator<K> comparator, boolean ascending)
    implements Comparator<K>, Serializable {
  @Override
  public int compare(K first, K second) {
    return ascending ? compareAscending(first, second) : compareAscending(second, first);
  }

  private int compareAscending(K first, K second) {
    return comparator == null
        ? Unchecked.<Comparable<K>>cast(first).compareTo(second)
        : comparator.compare(first, second);
  }
}
