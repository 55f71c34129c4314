package dev.heddle.dataflow.codec;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some fields of a class, written in a fixed order and with no names. Primitives come first. */
final class Fields {
  private final Field[] fields;
  private final char[] kinds;

  private Fields(List<Field> ordered) {
    this.fields = ordered.toArray(new Field[0]);
    this.kinds = new char[fields.length];
    for (int index = 0; index < kinds.length; index++) {
      Class<?> type = fields[index].getType();
      kinds[index] = type.isPrimitive() ? type.descriptorString().charAt(0) : 'L';
    }
  }

  /** What the classes themselves declare and do not mark transient, or null if any is closed. */
  static @Nullable Fields of(List<Class<?>> owners) {
    // Primitives go first, so that a hash set met through a cycle sees as many as possible set.
    List<Field> primitives = new ArrayList<>();
    List<Field> references = new ArrayList<>();
    for (Class<?> owner : owners) {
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
    return new Fields(primitives);
  }

  boolean hasPrimitives() {
    return kinds.length > 0 && kinds[0] != 'L';
  }

  boolean isEmpty() {
    return kinds.length == 0;
  }

  void write(Object value, Encoder out) throws IllegalAccessException {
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

  void read(Object value, Decoder in) throws IllegalAccessException {
    for (int index = 0; index < fields.length; index++) {
      Field field = fields[index];
      switch (kinds[index]) {
        case 'L' -> field.set(value, in.read());
        case 'J' -> field.setLong(value, in.readSigned());
        case 'I' -> field.setInt(value, (int) in.readSigned());
        default -> field.set(value, readPrimitive(kinds[index], in));
      }
    }
  }

  /** Reads the values without setting the fields. */
  Map<String, @Nullable Object> readByName(Decoder in) {
    Map<String, @Nullable Object> values = new HashMap<>();
    for (int index = 0; index < fields.length; index++) {
      values.put(
          fields[index].getName(),
          kinds[index] == 'L' ? in.read() : readPrimitive(kinds[index], in));
    }
    return values;
  }

  private static Object readPrimitive(char kind, Decoder in) {
    return switch (kind) {
      case 'D' -> Double.valueOf(Double.longBitsToDouble(in.readLong()));
      case 'F' -> Float.valueOf(Float.intBitsToFloat(in.readInt()));
      case 'Z' -> Boolean.valueOf(in.readByte() != 0);
      case 'J' -> Long.valueOf(in.readSigned());
      case 'I' -> Integer.valueOf((int) in.readSigned());
      case 'S' -> Short.valueOf((short) in.readSigned());
      case 'C' -> Character.valueOf((char) in.readSigned());
      default -> Byte.valueOf((byte) in.readSigned());
    };
  }
}
