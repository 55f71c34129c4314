package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the layout by which a class arrives as JDK serialization would deliver it. */
final class Layouts {
  static final String ENUM = "constants";

  private Layouts() {}

  static KnownClass direct(ValueType row, boolean asKryo) {
    Layout layout =
        row.nature == ValueType.Nature.CONTAINER
            ? new CollectionLayout(row, asKryo)
            : new ValueLayout(row);
    return KnownClass.of(row.type, "value", row.tag, layout, null);
  }

  /** Ignores any direct encoding. Under Kryo, a record need not be {@code Serializable}. */
  static KnownClass general(Class<?> type, boolean underKryo) {
    if (type.isArray()) {
      return known(type, "array", new ArrayLayout(type.getComponentType()), null);
    }
    // A constant with a body has a class of its own, below the enum's.
    Class<?> parent = type.getSuperclass();
    if (type.isEnum() || (parent != null && parent.isEnum())) {
      Object[] constants = (type.isEnum() ? type : parent).getEnumConstants();
      return known(type, ENUM, new EnumLayout((Enum<?>[]) constants), null);
    }
    if (type == ObjectStreamClass.class) {
      return known(type, "descriptor", new DescriptorLayout(), null);
    }
    if (!Serializable.class.isAssignableFrom(type) && !(underKryo && type.isRecord())) {
      return refused(type, null);
    }
    Hook writeReplace = Hook.named(type, "writeReplace");
    if (type.isHidden() || type.isInterface()) {
      return refused(type, writeReplace);
    }
    if (type.isRecord()) {
      return known(type, "components", new RecordLayout(type), writeReplace);
    }
    if (Reflection.hasStreamMethods(type)) {
      StreamLayout layout = StreamLayout.of(type);
      return known(type, layout.form(), layout, writeReplace);
    }
    return known(type, "fields", FieldLayout.of(type, Reflection.serialOwners(type)), writeReplace);
  }

  private static KnownClass refused(Class<?> type, @Nullable Hook writeReplace) {
    return known(type, "not serializable", new Refusal(type), writeReplace);
  }

  private static KnownClass known(
      Class<?> type, String form, Layout layout, @Nullable Hook writeReplace) {
    return KnownClass.of(type, form, Tags.OBJECT, layout, writeReplace);
  }

  private record Refusal(Class<?> type) implements Layout {
    @Override
    public void write(Object value, Encoder out) {
      throw Unchecked.rethrow(new NotSerializableException(type.getName()));
    }

    @Override
    public Object read(Decoder in) {
      throw Unchecked.rethrow(new NotSerializableException(type.getName()));
    }
  }

  private record DescriptorLayout() implements Layout {
    @Override
    public void write(Object value, Encoder out) {
      out.writeString(Reflection.nameOf(((ObjectStreamClass) value).forClass()));
    }

    @Override
    public Object read(Decoder in) {
      return in.remembered(ObjectStreamClass.lookupAny(in.loadClass(in.readString())));
    }
  }

  /** An enum constant, by its ordinal. */
  private record EnumLayout(Enum<?>[] constants) implements Layout {
    @Override
    public void write(Object value, Encoder out) {
      out.writeUnsigned(((Enum<?>) value).ordinal());
    }

    @Override
    public Object read(Decoder in) {
      return constants[in.readLength()];
    }

    @Override
    public boolean takesNumber() {
      return false;
    }

    @Override
    public List<List<String>> members() {
      List<String> names = new ArrayList<>();
      for (Enum<?> constant : constants) {
        names.add(constant.name());
      }
      return List.of(names);
    }

    @Override
    public Reader reading(List<List<String>> stored) {
      List<String> written = stored.get(0);
      int[] ordinals = written.stream().mapToInt(members().get(0)::indexOf).toArray();
      return in -> {
        int number = in.readLength();
        if (ordinals[number] < 0) {
          throw Unchecked.rethrow(
              new InvalidClassException(
                  constants.getClass().getComponentType().getName(),
                  "in this JVM it has no constant " + written.get(number)));
        }
        return constants[ordinals[number]];
      };
    }
  }

  /** An array of references. */
  private record ArrayLayout(Class<?> component) implements Layout {
    @Override
    public void write(Object value, Encoder out) {
      Object[] array = (Object[]) value;
      out.writeUnsigned(array.length);
      for (Object element : array) {
        out.write(element);
      }
    }

    @Override
    public Object read(Decoder in) {
      @Nullable Object[] array = (Object[]) Array.newInstance(component, in.readLength());
      in.remember(array);
      for (int index = 0; index < array.length; index++) {
        array[index] = in.read();
      }
      return array;
    }
  }
}
