package dev.heddle.dataflow.codec;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** A Java record: its components, given back to the canonical constructor. */
record RecordLayout(Constructor<?> constructor, Field[] fields, @Nullable Method readResolve)
    implements Layout {

  /** Gives null for a record that is closed to reflection. */
  static @Nullable RecordLayout of(Class<?> type, @Nullable Method readResolve)
      throws ReflectiveOperationException {
    RecordComponent[] components = type.getRecordComponents();
    Field[] fields = new Field[components.length];
    Class<?>[] types = new Class<?>[components.length];
    for (int index = 0; index < fields.length; index++) {
      fields[index] = type.getDeclaredField(components[index].getName());
      types[index] = components[index].getType();
    }
    Constructor<?> constructor = type.getDeclaredConstructor(types);
    if (!constructor.trySetAccessible()) {
      return null;
    }
    for (Field field : fields) {
      if (!field.trySetAccessible()) {
        return null;
      }
    }
    return new RecordLayout(constructor, fields, readResolve);
  }

  @Override
  public void write(Object value, Encoder out) throws IllegalAccessException {
    for (Field field : fields) {
      out.write(field.get(value));
    }
  }

  @Override
  public @Nullable Object read(Decoder in) throws ReflectiveOperationException {
    int number = in.remember(null);
    @Nullable Object[] components = new Object[fields.length];
    for (int index = 0; index < components.length; index++) {
      components[index] = in.read();
    }
    Object value = constructor.newInstance(components);
    return in.replace(number, readResolve == null ? value : readResolve.invoke(value));
  }
}
