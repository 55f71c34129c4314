package dev.heddle.dataflow.codec;

import org.jspecify.annotations.Nullable;

/** How the instances of one class are written and read. */
interface Layout {
  void write(Object value, Encoder out) throws ReflectiveOperationException;

  /**
   * If {@link #hasIdentity}, must call {@link Decoder#remember} exactly once, before it reads any
   * nested value.
   */
  @Nullable Object read(Decoder in) throws ReflectiveOperationException;

  /** Whether two references to one instance must arrive as one instance. */
  default boolean hasIdentity() {
    return true;
  }
}
