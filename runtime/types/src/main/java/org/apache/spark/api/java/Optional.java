package org.apache.spark.api.java;

import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value that may be absent, as outer joins give. Unlike the JDK's, it is serializable. */
public final class Optional<T> implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Optional<?> EMPTY = new Optional<>(null);

  private final @Nullable T value;

  private Optional(@Nullable T value) {
    this.value = value;
  }

  public static <T> Optional<T> empty() {
    return Unchecked.cast(EMPTY);
  }

  public static <T> Optional<T> absent() {
    return empty();
  }

  public static <T> Optional<T> of(T value) {
    return new Optional<>(Objects.requireNonNull(value));
  }

  public static <T> Optional<T> ofNullable(@Nullable T value) {
    return value == null ? empty() : of(value);
  }

  public static <T> Optional<T> fromNullable(@Nullable T value) {
    return ofNullable(value);
  }

  public boolean isPresent() {
    return value != null;
  }

  public T get() {
    return Objects.requireNonNull(value, "the Optional is empty");
  }

  public T orElse(T other) {
    return value == null ? other : value;
  }

  public T or(T other) {
    return orElse(other);
  }

  public @Nullable T orNull() {
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Optional<?> optional && Objects.equals(value, optional.value);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(value);
  }

  @Override
  public String toString() {
    return value == null ? "Optional.empty" : "Optional[" + value + "]";
  }
}
