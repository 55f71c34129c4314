package dev.heddle.types.bridge;

import java.util.Collection;

/** A collection whose values can be had by position. Unlike a list, it keeps its own equality. */
public interface Indexed<T> extends Collection<T> {
  /** The position must be less than the size. */
  T get(int position);
}
