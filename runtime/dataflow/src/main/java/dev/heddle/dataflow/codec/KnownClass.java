package dev.heddle.dataflow.codec;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * All that the codec works out about a class, once.
 *
 * @param id a hash of the name, so that bytes mean the same in every JVM
 * @param layout null if only a JDK object stream can write the class
 */
record KnownClass(
    Class<?> type, long id, byte tag, @Nullable Layout layout, @Nullable Method writeReplace) {
  /** For bytes that a layout wrote, perhaps in a JVM that had more packages open. */
  Layout requiredLayout() {
    if (layout == null) {
      throw new IllegalStateException(
          "Cannot read a "
              + type.getName()
              + ", which is closed to reflection in this JVM. Start it with spark-submit, or with"
              + " the --add-opens options that SPARK_PRINT_LAUNCH_COMMAND=1 shows.");
    }
    return layout;
  }
}
