package dev.heddle.dataflow.codec;

import org.jspecify.annotations.Nullable;

/**
 * All that the codec works out about a class, once.
 *
 * @param id a hash of the outline, so that bytes mean the same in every JVM or else match no class
 * @param outline the text of its {@link Outline}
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

  /** FNV-1a: at 64 bits, no two classes of an application collide. */
  static long hash(String text) {
    long hash = 0xcbf29ce484222325L;
    for (int index = 0; index < text.length(); index++) {
      hash = (hash ^ text.charAt(index)) * 0x100000001b3L;
    }
    return hash ^ (hash >>> 32);
  }
}
