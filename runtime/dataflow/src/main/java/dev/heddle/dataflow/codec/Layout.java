package dev.heddle.dataflow.codec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the instances of one class are written and read. */
interface Layout extends Reader {
  void write(Object value, Encoder out);

  /** Whether the encoder numbers each instance, so that later references to it can be kept. */
  default boolean takesNumber() {
    return true;
  }

  /** What the bytes depend on: lists of fields or constants, each in the order of the bytes. */
  default List<List<String>> members() {
    return List.of();
  }

  /**
   * A reader for a version of the class with other {@link #members}, which matches them by name.
   * Null if they cannot be matched.
   */
  default @Nullable Reader reading(List<List<String>> stored) {
    return null;
  }
}
