package dev.heddle.dataflow.codec;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A plain class: its fields, set on an instance from the allocator. */
record FieldLayout(Supplier<Object> allocator, Fields fields, @Nullable Hook readResolve)
    implements Layout {
  /** A layout whose instances are made by the constructor that JDK serialization would run. */
  static FieldLayout of(Class<?> type, List<Class<?>> owners) {
    return new FieldLayout(
        new Allocator(type), Fields.declaredBy(owners), Hook.named(type, "readResolve"));
  }

  @Override
  public void write(Object value, Encoder out) {
    fields.write(value, out);
  }

  @Override
  public @Nullable Object read(Decoder in) {
    Object value = allocator.get();
    int number = in.remember(value);
    fields.read(value, in);
    return readResolve == null ? value : in.replace(number, readResolve.call(value));
  }

  @Override
  public List<List<String>> members() {
    return List.of(fields.members());
  }

  @Override
  public @Nullable Reader reading(List<List<String>> stored) {
    Fields byName = fields.reading(stored.get(0));
    return byName == null ? null : new FieldLayout(allocator, byName, readResolve);
  }
}
