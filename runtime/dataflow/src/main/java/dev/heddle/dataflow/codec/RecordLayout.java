package dev.heddle.dataflow.codec;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Java record: its fields, given back to the canonical constructor. */
final class RecordLayout implements Layout {
  private final Constructor<?> constructor;
  private final Fields fields;
  private final @Nullable Hook readResolve;

  /** The arguments for components that the writer's class lacks. */
  private final @Nullable Object[] defaults;

  /** For each field, its place among the arguments, or -1. */
  private final int[] places;

  RecordLayout(Class<?> type) {
    this(type, Fields.declaredBy(List.of(type)));
  }

  private RecordLayout(Class<?> type, Fields fields) {
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    this.fields = fields;
    this.readResolve = Hook.named(type, "readResolve");
    this.defaults = new Object[types.length];
    this.places = new int[fields.size()];
    Arrays.fill(places, -1);
    for (int place = 0; place < types.length; place++) {
      types[place] = components[place].getType();
      int index = fields.indexOf(components[place].getName(), Fields.ANY_KIND);
      if (index < 0) {
        defaults[place] = Array.get(Array.newInstance(types[place], 1), 0);
      } else {
        places[index] = place;
      }
    }
    try {
      this.constructor = type.getDeclaredConstructor(types);
    } catch (NoSuchMethodException e) {
      throw Reflection.rethrow(e);
    }
    constructor.trySetAccessible();
  }

  @Override
  public void write(Object value, Encoder out) {
    fields.write(value, out);
  }

  @Override
  public @Nullable Object read(Decoder in) {
    int number = in.remember(null);
    @Nullable Object[] arguments = defaults.clone();
    for (int index = 0; index < places.length; index++) {
      Object component = fields.readValue(index, in);
      if (places[index] >= 0) {
        arguments[places[index]] = component;
      }
    }
    return in.replace(number, construct(arguments));
  }

  @Nullable Object construct(@Nullable Object[] arguments) {
    try {
      Object value = constructor.newInstance(arguments);
      return readResolve == null ? value : readResolve.call(value);
    } catch (ReflectiveOperationException e) {
      throw Reflection.rethrow(e);
    }
  }

  @Override
  public List<List<String>> members() {
    return List.of(fields.members());
  }

  @Override
  public @Nullable Reader reading(List<List<String>> stored) {
    Fields byName = fields.reading(stored.get(0));
    return byName == null ? null : new RecordLayout(constructor.getDeclaringClass(), byName);
  }
}
