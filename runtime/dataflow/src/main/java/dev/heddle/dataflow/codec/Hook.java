package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * A method by which a class takes part in its serialization.
 *
 * @param closed the JDK's own handle to the method, if its class is closed to reflection
 */
record Hook(Method method, @Nullable MethodHandle closed) {
  /** The {@code writeReplace} or {@code readResolve} of a class. */
  static @Nullable Hook named(Class<?> type, String name) {
    return of(type, Reflection.hook(type, name));
  }

  static @Nullable Hook of(Class<?> type, @Nullable Method method) {
    if (method == null) {
      return null;
    }
    return new Hook(
        method,
        method.trySetAccessible()
            ? null
            : (MethodHandle)
                Reflection.askFactory(
                    method.getName() + "ForSerialization", new Class<?>[] {Class.class}, type));
  }

  @Nullable Object call(Object target) {
    try {
      return closed == null ? method.invoke(target) : closed.invoke(target);
    } catch (Throwable thrown) {
      throw rethrow(thrown);
    }
  }

  void call(Object target, Object stream) {
    try {
      if (closed == null) {
        method.invoke(target, stream);
      } else {
        closed.invoke(target, stream);
      }
    } catch (Throwable thrown) {
      throw rethrow(thrown);
    }
  }

  private static RuntimeException rethrow(Throwable thrown) {
    throw thrown instanceof ReflectiveOperationException failure
        ? Reflection.rethrow(failure)
        : Unchecked.rethrow(thrown);
  }
}
