package dev.heddle.dataflow.codec;

import org.jspecify.annotations.Nullable;

/**
 * All that the codec works out about a class, once.
 *
 * @param id a hash of the outline, so a JVM whose class differs never mistakes the id for its own
 * @param outline the text of the class's {@link Outline}
 * @param tag {@link Tags#OBJECT} if the id must follow
 */
public record KnownClass(
    Class<?> type, long id, String outline, byte tag, Layout layout, @Nullable Hook writeReplace) {

  static KnownClass of(
      Class<?> type, String form, byte tag, Layout layout, @Nullable Hook writeReplace) {
    String outline = Outline.of(type, form, layout).text();
    return new KnownClass(type, hash(outline), outline, tag, layout, writeReplace);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KnownClass known && known.id == id;
  }

  @Override
  public int hashCode() {
    return (int) id;
  }

  /** FNV-1a. At 64 bits, a collision between two classes of an application is negligible. */
  static long hash(String text) {
    long hash = 0xcbf29ce484222325L;
    for (int index = 0; index < text.length(); index++) {
      hash = (hash ^ text.charAt(index)) * 0x100000001b3L;
    }
    return hash ^ (hash >>> 32);
  }
}
