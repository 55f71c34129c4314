package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.InvalidClassException;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some fields of a class, written in a fixed order and with no names. Primitives come first. */
final class Fields {
  static final Fields NONE = of(List.of());

  // A field's kind is its JVM type code.
  static final char REFERENCE = 'L';
  static final char ANY_KIND = '?';

  private final String[] names;
  private final char[] kinds;
  private final boolean[] unshared;

  /** Null for a field that is written, but that the class does not have. */
  private final @Nullable Slot[] slots;

  /** The local class's fields, if this object describes another JVM's version of the class. */
  private final @Nullable Fields local;

  private Fields(int count, @Nullable Fields local) {
    this.names = new String[count];
    this.kinds = new char[count];
    this.unshared = new boolean[count];
    this.slots = new Slot[count];
    this.local = local;
  }

  /** The fields that the classes themselves declare and do not mark transient. */
  static Fields declaredBy(List<Class<?>> owners) {
    List<Field> declared = new ArrayList<>();
    for (Class<?> owner : owners) {
      for (Field field : Reflection.declaredFields(owner)) {
        if (!Reflection.isTransient(field)) {
          declared.add(field);
        }
      }
    }
    return of(declared);
  }

  static Fields of(List<Field> fields) {
    // Primitives go first, so that they are set by the time a hash set in a cycle hashes the
    // object.
    List<Field> ordered = new ArrayList<>();
    int primitives = 0;
    for (Field field : fields) {
      ordered.add(field.getType().isPrimitive() ? primitives++ : ordered.size(), field);
    }
    Fields all = new Fields(ordered.size(), null);
    Set<String> taken = new HashSet<>();
    for (int index = 0; index < ordered.size(); index++) {
      Field field = ordered.get(index);
      // A subclass may reuse the name of an ancestor's field.
      String prefix = taken.add(field.getName()) ? "" : field.getDeclaringClass().getName() + ".";
      all.define(index, prefix + field.getName(), field.getType(), field);
    }
    return all;
  }

  /** The fields that a JDK stream writes for a class, by {@code serialPersistentFields} if any. */
  static Fields listedBy(Class<?> owner) {
    if (!Reflection.listsItsFields(owner)) {
      return declaredBy(List.of(owner));
    }
    ObjectStreamField[] listed = ObjectStreamClass.lookup(owner).getFields();
    Fields all = new Fields(listed.length, null);
    for (int index = 0; index < listed.length; index++) {
      Class<?> type = listed[index].getType();
      Field field = Reflection.field(owner, listed[index].getName());
      boolean bound =
          field != null && field.getType() == type && !Modifier.isStatic(field.getModifiers());
      all.define(index, listed[index].getName(), type, bound ? field : null);
      all.unshared[index] = listed[index].isUnshared();
    }
    return all;
  }

  private void define(int index, String name, Class<?> type, @Nullable Field field) {
    names[index] = name;
    kinds[index] = type.isPrimitive() ? type.descriptorString().charAt(0) : REFERENCE;
    slots[index] = field == null ? null : new Slot(field);
  }

  /** Each field's kind, a space and its name. */
  List<String> members() {
    List<String> members = new ArrayList<>();
    for (int index = 0; index < names.length; index++) {
      members.add(kinds[index] + " " + names[index]);
    }
    return members;
  }

  /** Matches another version's {@link #members} by name. Null if a field's kind has changed. */
  @Nullable Fields reading(List<String> members) {
    Fields stored = new Fields(members.size(), this);
    for (int index = 0; index < members.size(); index++) {
      stored.kinds[index] = members.get(index).charAt(0);
      stored.names[index] = members.get(index).substring(2);
      int own = find(stored.names[index], ANY_KIND);
      if (own >= 0 && kinds[own] != stored.kinds[index]) {
        return null;
      }
      stored.slots[index] = own < 0 ? null : slots[own];
    }
    return stored;
  }

  int size() {
    return kinds.length;
  }

  boolean hasPrimitives() {
    return kinds.length > 0 && kinds[0] != REFERENCE;
  }

  /** Gives -1 for a field that only the reader's class has, and throws if neither class has it. */
  int indexOf(String name, char kind) {
    int index = find(name, kind);
    if (index < 0 && (local == null || local.find(name, kind) < 0)) {
      throw new IllegalArgumentException("no such field " + name + " with type " + kind);
    }
    return index;
  }

  private int find(String name, char kind) {
    for (int index = 0; index < names.length; index++) {
      if (names[index].equals(name) && (kind == ANY_KIND || kind == kinds[index])) {
        return index;
      }
    }
    return -1;
  }

  void write(Object value, Encoder out) {
    for (int index = 0; index < slots.length; index++) {
      Slot slot = slots[index];
      if (slot == null) {
        throw Unchecked.rethrow(
            new InvalidClassException(
                value.getClass().getName(),
                "serialPersistentFields lists " + names[index] + ", which the class lacks"));
      } else if (kinds[index] == 'J' || kinds[index] == 'I') {
        out.writeSigned(slot.getWhole(value));
      } else {
        writeValue(index, slot.get(value), out);
      }
    }
  }

  /** A null stands for a primitive's zero. */
  void writeValues(@Nullable Object[] values, Encoder out) {
    for (int index = 0; index < values.length; index++) {
      writeValue(index, values[index], out);
    }
  }

  private void writeValue(int index, @Nullable Object value, Encoder out) {
    switch (kinds[index]) {
      case REFERENCE -> {
        if (unshared[index]) {
          out.writeUnshared(value);
        } else {
          out.write(value);
        }
      }
      case 'D' -> out.writeLong(value == null ? 0 : Double.doubleToRawLongBits((Double) value));
      case 'F' -> out.writeInt(value == null ? 0 : Float.floatToRawIntBits((Float) value));
      case 'Z' -> out.writeByte(Objects.equals(value, true) ? 1 : 0);
      case 'C' -> out.writeSigned(value == null ? 0 : (Character) value);
      default -> out.writeSigned(value == null ? 0 : ((Number) value).longValue());
    }
  }

  void read(Object value, Decoder in) {
    for (int index = 0; index < slots.length; index++) {
      Slot slot = slots[index];
      if (slot == null) {
        readValue(index, in);
      } else if (kinds[index] == 'J' || kinds[index] == 'I') {
        slot.setWhole(value, in.readSigned());
      } else {
        slot.set(value, readValue(index, in));
      }
    }
  }

  @Nullable Object[] readValues(Decoder in) {
    @Nullable Object[] values = new Object[kinds.length];
    for (int index = 0; index < values.length; index++) {
      values[index] = readValue(index, in);
    }
    return values;
  }

  @Nullable Object readValue(int index, Decoder in) {
    return switch (kinds[index]) {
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
