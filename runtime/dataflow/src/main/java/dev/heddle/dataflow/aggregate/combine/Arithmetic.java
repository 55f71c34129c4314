package dev.heddle.dataflow.aggregate.combine;

import dev.heddle.dataflow.closure.FunctionCode;
import dev.heddle.types.bridge.ScalaFunctions;
import java.lang.invoke.SerializedLambda;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;

/**
 * A merge that is known to be the sum, {@code max} or {@code min} of two numbers, or of each
 * element of two tuples. The program wrote it as a method reference, or as a Java or Scala lambda.
 *
 * @param summed the type of the numbers if the merge is their sum, which a table then does unboxed
 */
record Arithmetic<V>(Function2<V, V, V> boxed, @Nullable Class<?> summed)
    implements Associative<V> {
  /** Only a lambda from two numbers or two tuples to the same type is worth reading. */
  private static final Pattern TYPE =
      Pattern.compile("\\(([IJD]|Ljava/lang/(?:Integer|Long|Double);|Lscala/Tuple\\d+;)\\1\\)\\1");

  /** Cached by the lambda's class, since a loop may use the lambda in a new job each round. */
  private static final Map<Class<?>, Optional<Formula>> FORMULAS =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Wraps the function if it is such arithmetic, and otherwise gives it back unchanged. */
  static <V> Function2<V, V, V> recognize(Function2<V, V, V> function) {
    Object lambda =
        function instanceof ScalaFunctions.Binary<V, V, V> scala ? scala.function() : function;
    Formula formula =
        FORMULAS
            .computeIfAbsent(lambda.getClass(), type -> Optional.ofNullable(formulaOf(lambda)))
            .orElse(null);
    return formula != null && formula.isAssociative()
        ? new Arithmetic<>(function, formula.summed())
        : function;
  }

  private static @Nullable Formula formulaOf(Object function) {
    SerializedLambda lambda = FunctionCode.describe(function);
    if (lambda == null
        || lambda.getCapturedArgCount() > 0
        || !TYPE.matcher(lambda.getInstantiatedMethodType()).matches()) {
      return null;
    }
    return lambda.getImplClass().startsWith("java/")
        ? Formula.ofCall(
            lambda.getImplClass() + "." + lambda.getImplMethodName(),
            lambda.getImplMethodSignature(),
            List.of(Formula.FIRST, Formula.SECOND))
        : LambdaBody.formulaOf(function);
  }

  @Override
  public V call(V first, V second) throws Exception {
    return boxed.call(first, second);
  }
}
