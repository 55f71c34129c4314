package dev.heddle.dataflow.aggregate.combine;

import dev.heddle.dataflow.codec.Reflection;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;

/**
 * The sum, the greater or the less of two boxed numbers, written as a method reference or as a
 * lambda.
 *
 * @param summed the type of the numbers if it is their sum, which a table then does unboxed
 */
record Arithmetic<V>(Function2<V, V, V> boxed, @Nullable Class<?> summed)
    implements Associative<V> {
  private static final Map<String, Class<?>> BOXES =
      Map.of(
          "java/lang/Integer", Integer.class,
          "java/lang/Long", Long.class,
          "java/lang/Double", Double.class);

  private static final Set<String> OPERATIONS = Set.of("sum", "max", "min");

  /** By the class of a lambda, since a loop may make a job of it in each round. */
  private static final Map<Class<?>, String> BODIES =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Gives any other function back as it is. */
  static <V> Function2<V, V, V> recognize(Function2<V, V, V> function) {
    SerializedLambda lambda = describe(function);
    for (Map.Entry<String, Class<?>> entry : BOXES.entrySet()) {
      String box = entry.getKey();
      if (lambda != null
          && lambda.getCapturedArgCount() == 0
          && lambda
              .getInstantiatedMethodType()
              .equals("(L" + box + ";L" + box + ";)L" + box + ";")) {
        String operation =
            isOperation(lambda.getImplClass(), lambda.getImplMethodName(), box)
                ? lambda.getImplMethodName()
                : BODIES.computeIfAbsent(
                    function.getClass(),
                    type -> LambdaBody.operation(lambda, type.getClassLoader(), box));
        return operation.isEmpty()
            ? function
            : new Arithmetic<>(function, operation.equals("sum") ? entry.getValue() : null);
      }
    }
    return function;
  }

  /** Whether the method is one of the JDK's three for numbers of the box's type. */
  static boolean isOperation(String owner, String method, String box) {
    return (owner.equals(box) || owner.equals("java/lang/Math")) && OPERATIONS.contains(method);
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
