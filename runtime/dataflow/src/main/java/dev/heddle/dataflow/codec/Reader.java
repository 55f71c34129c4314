package dev.heddle.dataflow.codec;

import org.jspecify.annotations.Nullable;

/** How the instances of one class are read. */
interface Reader {
  /**
   * If the layout {@link Layout#takesNumber}, must call {@link Decoder#remember} exactly once,
   * before it reads any nested value.
   */
  @Nullable Object read(Decoder in);
}
