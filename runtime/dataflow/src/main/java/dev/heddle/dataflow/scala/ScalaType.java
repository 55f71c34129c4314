package dev.heddle.dataflow.scala;

import java.util.Set;

/** Whether the instances of one of Scala's classes are constant. */
public enum ScalaType {
  /** No instance can change, and each hashes alike in every JVM. */
  CONSTANT,
  /**
   * Constant if its fields are. The JDK and Kryo both copy these by their fields: tuples, {@code
   * Some}, {@code Left}, {@code Right}, and sets and maps of up to four.
   */
  PRODUCT,
  /** Constant if its head and its tail are. */
  LIST_CELL,
  OTHER;

  private static final String IMMUTABLE = "scala.collection.immutable.";
  private static final Set<String> CONSTANTS =
      Set.of(
          "scala.None$",
          "scala.Symbol",
          "scala.Enumeration$Val",
          "scala.runtime.BoxedUnit",
          "scala.math.BigInt",
          "scala.math.BigDecimal",
          IMMUTABLE + "Nil$",
          IMMUTABLE + "Vector0$",
          IMMUTABLE + "Set$EmptySet$",
          IMMUTABLE + "Map$EmptyMap$");
  private static final Set<String> WRAPPERS =
      Set.of("scala.Some", "scala.util.Left", "scala.util.Right");
  private static final ClassValue<ScalaType> TYPES =
      new ClassValue<>() {
        @Override
        protected ScalaType computeValue(Class<?> type) {
          return type.getName().startsWith("scala.") ? find(type.getName()) : OTHER;
        }
      };

  public static ScalaType of(Class<?> type) {
    return TYPES.get(type);
  }

  private static ScalaType find(String name) {
    if (CONSTANTS.contains(name)) {
      return CONSTANT;
    }
    if (name.equals(IMMUTABLE + "$colon$colon")) {
      return LIST_CELL;
    }
    return WRAPPERS.contains(name)
            || name.matches("scala\\.Tuple\\d+(\\$mc\\w+\\$sp)?")
            || name.matches(IMMUTABLE + "(Set\\$Set|Map\\$Map)[1-4]")
        ? PRODUCT
        : OTHER;
  }

  /** Whether the class is a value of an {@code Enumeration}. */
  public static boolean isEnumerated(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      if (owner.getName().equals("scala.Enumeration$Val")) {
        return true;
      }
    }
    return false;
  }
}
