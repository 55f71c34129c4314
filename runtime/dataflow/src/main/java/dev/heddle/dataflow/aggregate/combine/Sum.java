package dev.heddle.dataflow.aggregate.combine;

import dev.heddle.dataflow.codec.Reflection;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Map;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;

/** {@code Integer::sum}, {@code Long::sum} or {@code Double::sum}, which a table does unboxed. */
record Sum<V>(Function2<V, V, V> boxed, Class<?> type) implements Function2<V, V, V> {
  private static final Map<String, Class<?>> OWNERS =
      Map.of(
          "java/lang/Integer", Integer.class,
          "java/lang/Long", Long.class,
          "java/lang/Double", Double.class);

  /** Gives any other function back as it is. */
  static <V> Function2<V, V, V> recognize(Function2<V, V, V> function) {
    SerializedLambda lambda = describe(function);
    Class<?> type =
        lambda != null && lambda.getImplMethodName().equals("sum")
            ? OWNERS.get(lambda.getImplClass())
            : null;
    return type == null ? function : new Sum<>(function, type);
  }

  private static @Nullable SerializedLambda describe(Object function) {
    Class<?> type = function.getClass();
    Method describe = type.isHidden() ? Reflection.hook(type, "writeReplace") : null;
    try {
      return describe != null
              && describe.trySetAccessible()
              && describe.invoke(function) instanceof SerializedLambda lambda
          ? lambda
          : null;
    } catch (ReflectiveOperationException notALambda) {
      return null;
    }
  }

  @Override
  public V call(V first, V second) throws Exception {
    return boxed.call(first, second);
  }
}
