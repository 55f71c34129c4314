package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.Externalizable;
import java.io.InvalidClassException;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes instances of a class as the JDK's serialization does: by the public constructor of an
 * {@code Externalizable}, and otherwise by the constructor of the first ancestor that is not
 * serializable. For a class that is not serializable itself, only {@code Object}'s constructor
 * runs.
 */
final class Allocator implements Supplier<Object> {
  private final Class<?> type;

  /** Made on first use, since many classes are only ever written. A race to make it is harmless. */
  private volatile @Nullable Constructor<?> constructor;

  Allocator(Class<?> type) {
    this.type = type;
  }

  @Override
  public Object get() {
    try {
      Constructor<?> known = constructor;
      if (known == null) {
        known = find();
        constructor = known;
      }
      return known.newInstance();
    } catch (ReflectiveOperationException e) {
      throw Reflection.rethrow(e);
    }
  }

  private Constructor<?> find() throws NoSuchMethodException {
    String method =
        Externalizable.class.isAssignableFrom(type)
            ? "newConstructorForExternalization"
            : "newConstructorForSerialization";
    Object found =
        Serializable.class.isAssignableFrom(type)
            ? Reflection.askFactory(method, new Class<?>[] {Class.class}, type)
            : Reflection.askFactory(
                method,
                new Class<?>[] {Class.class, Constructor.class},
                type,
                Object.class.getConstructor());
    if (found == null) {
      throw Unchecked.rethrow(new InvalidClassException(type.getName(), "no valid constructor"));
    }
    return (Constructor<?>) found;
  }
}
