package dev.heddle.dataflow.codec;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An instance field, even of a JDK class that is closed to reflection. A closed field is reached by
 * its offset, as the JDK's own serialization reaches it.
 */
public final class Slot {
  private final Field field;
  private final @Nullable Offset closed;

  public Slot(Field field) {
    this.field = field;
    try {
      this.closed = field.trySetAccessible() ? null : Offset.of(field);
    } catch (ReflectiveOperationException e) {
      throw Reflection.rethrow(e);
    }
  }

  public static Slot of(Class<?> owner, String name) {
    return new Slot(Objects.requireNonNull(Reflection.field(owner, name), name));
  }

  public @Nullable Object get(Object owner) {
    try {
      return closed == null ? field.get(owner) : closed.get(owner);
    } catch (ReflectiveOperationException e) {
      throw Reflection.rethrow(e);
    }
  }

  /** For a field of type {@code long} or {@code int}. */
  long getWhole(Object owner) {
    try {
      return closed == null ? field.getLong(owner) : ((Number) closed.get(owner)).longValue();
    } catch (ReflectiveOperationException e) {
      throw Reflection.rethrow(e);
    }
  }

  void set(Object owner, @Nullable Object value) {
    try {
      if (closed == null) {
        field.set(owner, value);
      } else {
        Class<?> type = field.getType();
        closed.put(owner, type.isPrimitive() ? value : type.cast(value));
      }
    } catch (ReflectiveOperationException e) {
      throw Reflection.rethrow(e);
    }
  }

  /** For a field of type {@code long} or {@code int}. */
  void setWhole(Object owner, long value) {
    try {
      if (field.getType() == long.class) {
        if (closed == null) {
          field.setLong(owner, value);
        } else {
          closed.put(owner, value);
        }
      } else if (closed == null) {
        field.setInt(owner, (int) value);
      } else {
        closed.put(owner, (int) value);
      }
    } catch (ReflectiveOperationException e) {
      throw Reflection.rethrow(e);
    }
  }

  /** {@code Unsafe} is named by reflection because javac's warning cannot be suppressed. */
  private record Offset(Object unsafe, Long offset, Method getter, Method putter) {
    static Offset of(Field field) throws ReflectiveOperationException {
      Class<?> owner = Class.forName("sun.misc.Unsafe");
      Field instance = owner.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Object unsafe = instance.get(null);
      Class<?> type = field.getType().isPrimitive() ? field.getType() : Object.class;
      String name = type.getSimpleName();
      String suffix = Character.toUpperCase(name.charAt(0)) + name.substring(1);
      return new Offset(
          unsafe,
          (Long) owner.getMethod("objectFieldOffset", Field.class).invoke(unsafe, field),
          owner.getMethod("get" + suffix, Object.class, long.class),
          owner.getMethod("put" + suffix, Object.class, long.class, type));
    }

    Object get(Object owner) throws ReflectiveOperationException {
      return getter.invoke(unsafe, owner, offset);
    }

    void put(Object owner, @Nullable Object value) throws ReflectiveOperationException {
      putter.invoke(unsafe, owner, offset, value);
    }
  }
}
