package dev.heddle.dataflow.codec;

import java.io.Externalizable;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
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
record StreamLayout(Allocator allocator, List<Section> sections, @Nullable Hook readResolve)
    implements Layout {
  /** One class's part of the data. Without a hook, its fields are written or read as they are. */
  record Section(Class<?> owner, Fields fields, @Nullable Hook writer, @Nullable Hook reader) {}

  static StreamLayout of(Class<?> type) {
    List<Section> sections = new ArrayList<>();
    if (Externalizable.class.isAssignableFrom(type)) {
      try {
        Method writer = Externalizable.class.getMethod("writeExternal", ObjectOutput.class);
        Method reader = Externalizable.class.getMethod("readExternal", ObjectInput.class);
        sections.add(new Section(type, Fields.NONE, Hook.of(type, writer), Hook.of(type, reader)));
      } catch (NoSuchMethodException e) {
        throw Reflection.rethrow(e);
      }
    } else {
      for (Class<?> owner : Reflection.serialOwners(type)) {
        Method writer = Reflection.streamMethod(owner, "writeObject", ObjectOutputStream.class);
        Method reader = Reflection.streamMethod(owner, "readObject", ObjectInputStream.class);
        sections.add(
            new Section(
                owner, Fields.listedBy(owner), Hook.of(owner, writer), Hook.of(owner, reader)));
      }
    }
    return new StreamLayout(new Allocator(type), sections, Hook.named(type, "readResolve"));
  }

  /** The form for the class's {@link Outline}. */
  String form() {
    boolean external = Externalizable.class.isAssignableFrom(sections.get(0).owner());
    StringBuilder form = new StringBuilder(external ? "external data of" : "stream data of");
    for (Section section : sections) {
      form.append(' ').append(section.owner().getName());
    }
    return form.toString();
  }

  @Override
  public void write(Object value, Encoder out) {
    for (Section section : sections) {
      if (out.refusesProgramsMethods
          && section.writer() != null
          && !Reflection.isStandard(section.owner())) {
        throw new UnsupportedOperationException(section.owner().getName());
      }
      out.sections().write(value, section);
    }
  }

  @Override
  public @Nullable Object read(Decoder in) {
    Object value = allocator.get();
    int number = in.remember(value);
    for (Section section : sections) {
      in.sections().read(value, section);
    }
    return readResolve == null ? value : in.replace(number, readResolve.call(value));
  }

  @Override
  public List<List<String>> members() {
    List<List<String>> members = new ArrayList<>();
    for (Section section : sections) {
      members.add(section.fields().members());
    }
    return members;
  }

  @Override
  public @Nullable Reader reading(List<List<String>> stored) {
    List<Section> byName = new ArrayList<>();
    for (Section own : sections) {
      Fields fields = own.fields().reading(stored.get(byName.size()));
      if (fields == null) {
        return null;
      }
      byName.add(new Section(own.owner(), fields, own.writer(), own.reader()));
    }
    return new StreamLayout(allocator, byName, readResolve);
  }
}
