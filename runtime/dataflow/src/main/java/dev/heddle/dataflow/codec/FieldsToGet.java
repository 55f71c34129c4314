package dev.heddle.dataflow.codec;

import dev.heddle.dataflow.codec.StreamLayout.Section;
import dev.heddle.types.language.Unchecked;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import org.jspecify.annotations.Nullable;

/** What {@code readFields} gives. Writer and reader have the same class, so none is defaulted. */
final class FieldsToGet extends ObjectInputStream.GetField {
  private final Section section;
  private final @Nullable Object[] values;

  FieldsToGet(Section section, @Nullable Object[] values) {
    this.section = section;
    this.values = values;
  }

  @Override
  public ObjectStreamClass getObjectStreamClass() {
    return ObjectStreamClass.lookup(section.owner());
  }

  @Override
  public boolean defaulted(String name) {
    return section.fields().indexOf(name, Fields.ANY_KIND) < 0;
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  private <T> T value(String name, char kind) {
    return Unchecked.cast(values[section.fields().indexOf(name, kind)]);
  }

  @Override
  public boolean get(String name, boolean fallback) {
    return value(name, 'Z');
  }

  @Override
  public byte get(String name, byte fallback) {
    return value(name, 'B');
  }

  @Override
  public char get(String name, char fallback) {
    return value(name, 'C');
  }

  @Override
  public short get(String name, short fallback) {
    return value(name, 'S');
  }

  @Override
  public int get(String name, int fallback) {
    return value(name, 'I');
  }

  @Override
  public long get(String name, long fallback) {
    return value(name, 'J');
  }

  @Override
  public float get(String name, float fallback) {
    return value(name, 'F');
  }

  @Override
  public double get(String name, double fallback) {
    return value(name, 'D');
  }

  @Override
  public @Nullable Object get(String name, @Nullable Object fallback) {
    return value(name, Fields.REFERENCE);
  }
}
