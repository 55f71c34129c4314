package dev.heddle.dataflow.codec;

import java.io.Externalizable;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class that has {@code writeObject} or {@code readObject}, or is {@code Externalizable}. Those
 * methods run on {@link SectionOutput} and {@link SectionInput}, since a JDK stream for each record
 * would cost many times more.
 *
 * @param sections one for each serializable class from the topmost down, or one for the whole of an
 *     {@code Externalizable}
 */
record StreamLayout(Constructor<?> allocator, List<Section> sections, @Nullable Method readResolve)
    implements Layout {
  /** Without a method, the fields are written or read as they are. */
  record Section(Class<?> owner, Fields fields, @Nullable Method writer, @Nullable Method reader) {}

  /** Gives null for a class that only a JDK stream can write, or refuse. */
  static @Nullable StreamLayout of(Class<?> type, @Nullable Method readResolve)
      throws ReflectiveOperationException {
    if (Externalizable.class.isAssignableFrom(type)) {
      return ofExternalizable(type, readResolve);
    }
    List<Section> sections = new ArrayList<>();
    for (Class<?> owner : Reflection.serialOwners(type)) {
      Fields fields = Fields.listedBy(owner);
      Method writer = Reflection.streamMethod(owner, "writeObject", ObjectOutputStream.class);
      Method reader = Reflection.streamMethod(owner, "readObject", ObjectInputStream.class);
      if (fields == null || !Reflection.isCallable(writer) || !Reflection.isCallable(reader)) {
        return null;
      }
      sections.add(0, new Section(owner, fields, writer, reader));
    }
    Constructor<?> allocator = Reflection.allocator(type);
    return allocator == null ? null : new StreamLayout(allocator, sections, readResolve);
  }

  private static @Nullable StreamLayout ofExternalizable(
      Class<?> type, @Nullable Method readResolve) throws NoSuchMethodException {
    Section whole =
        new Section(
            type,
            Fields.NONE,
            Externalizable.class.getMethod("writeExternal", ObjectOutput.class),
            Externalizable.class.getMethod("readExternal", ObjectInput.class));
    for (Constructor<?> constructor : type.getConstructors()) {
      if (constructor.getParameterCount() == 0 && constructor.trySetAccessible()) {
        return new StreamLayout(constructor, List.of(whole), readResolve);
      }
    }
    return null;
  }

  @Override
  public void write(Object value, Encoder out) throws ReflectiveOperationException {
    for (Section section : sections) {
      out.sections().write(value, section);
    }
  }

  @Override
  public @Nullable Object read(Decoder in) throws ReflectiveOperationException {
    Object value = allocator.newInstance();
    int number = in.remember(value);
    for (Section section : sections) {
      in.sections().read(value, section);
    }
    return readResolve == null ? value : in.replace(number, readResolve.invoke(value));
  }
}
