package dev.heddle.dataflow.codec;

import dev.heddle.dataflow.codec.StreamLayout.Section;
import dev.heddle.types.language.Unchecked;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import org.jspecify.annotations.Nullable;

/** What {@code readFields} gives. A field that the writer's class lacks takes its fallback. */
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

  private <T> T value(String name, char kind, @Nullable T fallback) {
    int index = section.fields().indexOf(name, kind);
    return Unchecked.cast(index < 0 ? fallback : values[index]);
  }

  @Override
  public boolean get(String name, boolean fallback) {
    return value(name, 'Z', fallback);
  }

  @Override
  public byte get(String name, byte fallback) {
    return value(name, 'B', fallback);
  }

  @Override
  public char get(String name, char fallback) {
    return value(name, 'C', fallback);
  }

  @Override
  public short get(String name, short fallback) {
    return value(name, 'S', fallback);
  }

  @Override
  public int get(String name, int fallback) {
    return value(name, 'I', fallback);
  }

  @Override
  public long get(String name, long fallback) {
    return value(name, 'J', fallback);
  }

  @Override
  public float get(String name, float fallback) {
    return value(name, 'F', fallback);
  }

  @Override
  public double get(String name, double fallback) {
    return value(name, 'D', fallback);
  }

  @Override
  public @Nullable Object get(String name, @Nullable Object fallback) {
    return value(name, Fields.REFERENCE, fallback);
  }
}
