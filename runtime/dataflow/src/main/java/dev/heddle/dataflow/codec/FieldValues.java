package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code readFields} gives. Writer and reader have the same class, so none is defaulted. */
final class FieldValues extends ObjectInputStream.GetField {
  private final Class<?> owner;
  private final Map<String, @Nullable Object> values;

  FieldValues(Class<?> owner, Map<String, @Nullable Object> values) {
    this.owner = owner;
    this.values = values;
  }

  @Override
  public ObjectStreamClass getObjectStreamClass() {
    return ObjectStreamClass.lookup(owner);
  }

  @Override
  public boolean defaulted(String name) {
    if (!values.containsKey(name)) {
      throw new IllegalArgumentException("no such field " + name + " in " + owner.getName());
    }
    return false;
  }

  private <T> T value(String name, @Nullable T fallback) {
    return Unchecked.cast(defaulted(name) ? fallback : values.get(name));
  }

  @Override
  public boolean get(String name, boolean fallback) {
    return value(name, fallback);
  }

  @Override
  public byte get(String name, byte fallback) {
    return value(name, fallback);
  }

  @Override
  public char get(String name, char fallback) {
    return value(name, fallback);
  }

  @Override
  public short get(String name, short fallback) {
    return value(name, fallback);
  }

  @Override
  public int get(String name, int fallback) {
    return value(name, fallback);
  }

  @Override
  public long get(String name, long fallback) {
    return value(name, fallback);
  }

  @Override
  public float get(String name, float fallback) {
    return value(name, fallback);
  }

  @Override
  public double get(String name, double fallback) {
    return value(name, fallback);
  }

  @Override
  public @Nullable Object get(String name, @Nullable Object fallback) {
    return value(name, fallback);
  }
}
