package dev.heddle.dataflow.aggregate.combine;

import dev.heddle.dataflow.scala.NumberPair;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An expression over a function's two arguments.
 *
 * @param operator one of: "sum", "max" or "min" followed by the JVM's letter for the numbers' type;
 *     the JVM's name of a tuple class; or a path into an argument, such as "first.0"
 */
record Formula(String operator, List<Formula> operands) {
  static final Formula FIRST = new Formula("first", List.of());
  static final Formula SECOND = new Formula("second", List.of());

  private static final Pattern OPERATION =
      Pattern.compile(
          "(?:java/lang/(?:Math|Integer|Long|Double)|scala/math/package\\$"
              + "|scala/runtime/Rich(?:Int|Long|Double)\\$)\\.(sum|max|min)(?:\\$extension)?");

  /** The formula of a call, or null unless it is to the JDK's or Scala's sum, max or min. */
  static @Nullable Formula ofCall(String method, String descriptor, List<Formula> operands) {
    Matcher known = OPERATION.matcher(method);
    return known.matches()
        ? new Formula(known.group(1) + descriptor.charAt(descriptor.length() - 1), operands)
        : null;
  }

  private boolean isTuple() {
    return operator.startsWith("scala/Tuple");
  }

  Formula element(int index) {
    return isTuple() ? operands.get(index) : new Formula(operator + "." + index, operands);
  }

  /** Whether this is one operation on both arguments, or a tuple of those on matching elements. */
  boolean isAssociative() {
    return combines(FIRST, SECOND);
  }

  private boolean combines(Formula first, Formula second) {
    if (isTuple()) {
      boolean all = true;
      for (int index = 0; index < operands.size(); index++) {
        all &= operands.get(index).combines(first.element(index), second.element(index));
      }
      return all;
    }
    return operands.size() == 2
        && ((operands.get(0).is(first) && operands.get(1).is(second))
            || (operands.get(0).is(second) && operands.get(1).is(first)));
  }

  private boolean is(Formula path) {
    return operator.equals(path.operator);
  }

  /** The class of the result if this only sums numbers or unboxed pairs. Otherwise null. */
  @Nullable Class<?> summed() {
    if (operator.contains("$mc")
        && operands.stream().allMatch(half -> half.operator.startsWith("sum"))) {
      for (NumberPair form : NumberPair.values()) {
        if (form.type().getName().equals(operator.replace('/', '.'))) {
          return form.type();
        }
      }
    }
    return switch (operator) {
      case "sumI" -> Integer.class;
      case "sumJ" -> Long.class;
      case "sumD" -> Double.class;
      default -> null;
    };
  }
}
