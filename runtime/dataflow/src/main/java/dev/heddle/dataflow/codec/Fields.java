package dev.heddle.dataflow.codec;

import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Some fields of a class, written in a fixed order and with no names. Primitives come first. */
final class Fields {
  static final Fields NONE = new Fields(0);

  // A field's kind is its JVM type code.
  static final char REFERENCE = 'L';
  static final char ANY_KIND = '?';

  private final String[] names;
  private final char[] kinds;

  /** Null where {@code serialPersistentFields} lists a field that the class does not have. */
  private final @Nullable Field[] fields;

  private Fields(int count) {
    this.names = new String[count];
    this.kinds = new char[count];
    this.fields = new Field[count];
  }

  /** What the classes themselves declare and do not mark transient, or null if any is closed. */
  static @Nullable Fields declaredBy(List<Class<?>> owners) {
    List<Field> declared = new ArrayList<>();
    for (Class<?> owner : owners) {
      declared.addAll(Reflection.declaredFields(owner));
    }
    // Primitives go first, so that a hash set met through a cycle sees as many as possible set.
    List<Field> ordered = new ArrayList<>();
    int primitives = 0;
    for (Field field : declared) {
      if (!Reflection.isTransient(field)) {
        ordered.add(field.getType().isPrimitive() ? primitives++ : ordered.size(), field);
      }
    }
    Fields all = new Fields(ordered.size());
    for (int index = 0; index < ordered.size(); index++) {
      Field field = ordered.get(index);
      if (!all.define(index, field.getName(), field.getType(), field)) {
        return null;
      }
    }
    return all;
  }

  /** What a JDK stream takes for one class's fields, or null if any is closed or unshared. */
  static @Nullable Fields listedBy(Class<?> owner) {
    ObjectStreamField[] listed = ObjectStreamClass.lookup(owner).getFields();
    Map<String, Field> declared = new HashMap<>();
    Reflection.declaredFields(owner).forEach(field -> declared.put(field.getName(), field));
    Fields all = new Fields(listed.length);
    for (int index = 0; index < listed.length; index++) {
      Class<?> type = listed[index].getType();
      Field field = declared.get(listed[index].getName());
      Field bound = field != null && field.getType() == type ? field : null;
      if (listed[index].isUnshared() || !all.define(index, listed[index].getName(), type, bound)) {
        return null;
      }
    }
    return all;
  }

  private boolean define(int index, String name, Class<?> type, @Nullable Field field) {
    names[index] = name;
    kinds[index] = type.isPrimitive() ? type.descriptorString().charAt(0) : REFERENCE;
    fields[index] = field;
    return field == null || field.trySetAccessible();
  }

  int size() {
    return kinds.length;
  }

  boolean hasPrimitives() {
    return kinds.length > 0 && kinds[0] != REFERENCE;
  }

  /** Throws, as a JDK stream does, if there is no such field of that kind. */
  int indexOf(String name, char kind) {
    for (int index = 0; index < names.length; index++) {
      if (names[index].equals(name) && (kind == ANY_KIND || kind == kinds[index])) {
        return index;
      }
    }
    throw new IllegalArgumentException("no such field " + name + " with type " + kind);
  }

  void write(Object value, Encoder out) throws IllegalAccessException {
    for (int index = 0; index < fields.length; index++) {
      Field field = fields[index];
      if (field == null) {
        // It will say what is wrong with the class.
        out.requireJdkStream();
      } else if (kinds[index] == 'J' || kinds[index] == 'I') {
        out.writeSigned(field.getLong(value));
      } else {
        write(kinds[index], field.get(value), out);
      }
    }
  }

  /** A null stands for a primitive's zero. */
  void writeValues(@Nullable Object[] values, Encoder out) {
    for (int index = 0; index < values.length; index++) {
      write(kinds[index], values[index], out);
    }
  }

  private static void write(char kind, @Nullable Object value, Encoder out) {
    switch (kind) {
      case REFERENCE -> out.write(value);
      case 'D' -> out.writeLong(value == null ? 0 : Double.doubleToRawLongBits((Double) value));
      case 'F' -> out.writeInt(value == null ? 0 : Float.floatToRawIntBits((Float) value));
      case 'Z' -> out.writeByte(Objects.equals(value, true) ? 1 : 0);
      case 'C' -> out.writeSigned(value == null ? 0 : (Character) value);
      default -> out.writeSigned(value == null ? 0 : ((Number) value).longValue());
    }
  }

  void read(Object value, Decoder in) throws IllegalAccessException {
    for (int index = 0; index < fields.length; index++) {
      Field field = fields[index];
      if (field == null) {
        read(kinds[index], in);
      } else if (kinds[index] == 'J') {
        field.setLong(value, in.readSigned());
      } else if (kinds[index] == 'I') {
        field.setInt(value, (int) in.readSigned());
      } else {
        field.set(value, read(kinds[index], in));
      }
    }
  }

  @Nullable Object[] readValues(Decoder in) {
    @Nullable Object[] values = new Object[kinds.length];
    for (int index = 0; index < values.length; index++) {
      values[index] = read(kinds[index], in);
    }
    return values;
  }

  private static @Nullable Object read(char kind, Decoder in) {
    return switch (kind) {
      case REFERENCE -> in.read();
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
