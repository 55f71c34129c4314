package dev.heddle.types.bridge;

import java.util.Iterator;

/**
 * An iterator that may know how many values it has left. Scala 2.13's {@code size} then does not
 * use the iterator up, and programs depend on that.
 */
public interface KnownSize {
  /** Negative if it is not known. */
  int knownSize();

  static int of(Iterator<?> values) {
    return values instanceof KnownSize sized ? sized.knownSize() : -1;
  }
}
