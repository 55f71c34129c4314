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
 * The sum, the greater or the less of two numbers, or a tuple of those for the elements of two
 * tuples, written as a method reference or as a lambda of Java or Scala.
 *
 * @param summed the type of the numbers if it is their sum, which a table then does unboxed
 */
record Arithmetic<V>(Function2<V, V, V> boxed, @Nullable Class<?> summed)
    implements Associative<V> {
  /** Only a lambda of such a type is worth reading. */
  private static final Pattern TYPE =
      Pattern.compile("\\(([IJD]|Ljava/lang/(?:Integer|Long|Double);|Lscala/Tuple\\d+;)\\1\\)\\1");

  /** By the class of a lambda, since a loop may make a job of it in each round. */
  private static final Map<Class<?>, Optional<Formula>> FORMULAS =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Gives any other function back as it is. */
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
