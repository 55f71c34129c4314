package dev.heddle.dataflow.codec;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** A plain class: its fields, with no constructor run. */
record FieldLayout(Constructor<?> allocator, Fields fields, @Nullable Method readResolve)
    implements Layout {
  /** Gives null for a class that is closed to reflection. */
  static @Nullable FieldLayout of(Class<?> type, @Nullable Method readResolve)
      throws ReflectiveOperationException {
    Fields fields = Fields.declaredBy(Reflection.serialOwners(type));
    Constructor<?> allocator = fields == null ? null : Reflection.allocator(type);
    return fields == null || allocator == null
        ? null
        : new FieldLayout(allocator, fields, readResolve);
  }

  @Override
  public void write(Object value, Encoder out) throws IllegalAccessException {
    fields.write(value, out);
  }

  @Override
  public @Nullable Object read(Decoder in) throws ReflectiveOperationException {
    Object value = allocator.newInstance();
    int number = in.remember(value);
    fields.read(value, in);
    return readResolve == null ? value : in.replace(number, readResolve.invoke(value));
  }
}
