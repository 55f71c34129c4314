package dev.heddle.dataflow.codec;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plain class: its fields in a fixed order, with no names and no constructor run. */
final class FieldLayout implements Layout {
  private final Constructor<?> allocator;
  private final Field[] fields;
  private final char[] kinds;
  private final @Nullable Method readResolve;

  private FieldLayout(Constructor<?> allocator, List<Field> fields, @Nullable Method readResolve) {
    this.allocator = allocator;
    this.fields = fields.toArray(new Field[0]);
    this.kinds = new char[fields.size()];
    for (int index = 0; index < kinds.length; index++) {
      Class<?> type = fields.get(index).getType();
      kinds[index] = type.isPrimitive() ? type.descriptorString().charAt(0) : 'L';
    }
    this.readResolve = readResolve;
  }

  /** Gives null for a class that has stream methods of its own, or is closed to reflection. */
  static @Nullable FieldLayout of(Class<?> type, @Nullable Method readResolve)
      throws ReflectiveOperationException {
    if (type.isHidden()
        || Modifier.isAbstract(type.getModifiers())
        || Proxy.isProxyClass(type)
        || Externalizable.class.isAssignableFrom(type)) {
      return null;
    }
    Class<?> bound = Serializable.class.isAssignableFrom(type) ? Serializable.class : Object.class;
    // Primitives go first, so that a hash set met through a cycle sees as many as possible set.
    List<Field> primitives = new ArrayList<>();
    List<Field> references = new ArrayList<>();
    for (Class<?> owner = type;
        owner != Object.class && bound.isAssignableFrom(owner);
        owner = owner.getSuperclass()) {
      if (Reflection.customizesStream(owner)) {
        return null;
      }
      for (Field field : Reflection.declaredFields(owner)) {
        if (Reflection.isTransient(field)) {
          continue;
        }
        if (!field.trySetAccessible()) {
          return null;
        }
        (field.getType().isPrimitive() ? primitives : references).add(field);
      }
    }
    primitives.addAll(references);
    Constructor<?> allocator = Reflection.allocator(type);
    return allocator == null ? null : new FieldLayout(allocator, primitives, readResolve);
  }

  @Override
  public void write(Object value, Encoder out) throws IllegalAccessException {
    for (int index = 0; index < fields.length; index++) {
      Field field = fields[index];
      switch (kinds[index]) {
        case 'L' -> out.write(field.get(value));
        case 'D' -> out.writeLong(Double.doubleToRawLongBits(field.getDouble(value)));
        case 'F' -> out.writeInt(Float.floatToRawIntBits(field.getFloat(value)));
        case 'Z' -> out.writeByte(field.getBoolean(value) ? 1 : 0);
        default -> out.writeSigned(field.getLong(value));
      }
    }
  }

  @Override
  public @Nullable Object read(Decoder in) throws ReflectiveOperationException {
    Object value = allocator.newInstance();
    int number = in.remember(value);
    for (int index = 0; index < fields.length; index++) {
      Field field = fields[index];
      switch (kinds[index]) {
        case 'L' -> field.set(value, in.read());
        case 'J' -> field.setLong(value, in.readSigned());
        case 'I' -> field.setInt(value, (int) in.readSigned());
        case 'D' -> field.setDouble(value, Double.longBitsToDouble(in.readLong()));
        case 'F' -> field.setFloat(value, Float.intBitsToFloat(in.readInt()));
        case 'Z' -> field.setBoolean(value, in.readByte() != 0);
        case 'S' -> field.setShort(value, (short) in.readSigned());
        case 'C' -> field.setChar(value, (char) in.readSigned());
        default -> field.setByte(value, (byte) in.readSigned());
      }
    }
    return readResolve == null ? value : in.replace(number, readResolve.invoke(value));
  }
}
