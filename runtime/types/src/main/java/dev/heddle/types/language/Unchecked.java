package dev.heddle.types.language;

import org.jspecify.annotations.Nullable;

/** The two things that Scala code does freely and Java's compiler cannot check. */
public final class Unchecked {
  private Unchecked() {}

  /**
   * Throws any exception as it is, without declaring it. Never returns: write {@code throw
   * rethrow(e)}.
   */
  @SuppressWarnings("unchecked")
  public static <E extends Throwable> RuntimeException rethrow(Throwable thrown) throws E {
    throw (E) thrown;
  }

  /** Gives a user's value, which may be null, back the type that erasure took from it. */
  @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
  public static <T> T cast(@Nullable Object value) {
    return (T) value;
  }
}
