package dev.heddle.dataflow.sort;

import dev.heddle.dataflow.codec.Slot;
import dev.heddle.types.language.Unchecked;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.math.Ordering;

/**
 * What a comparator compares, as far as it is made of the orderings in Scala's library.
 *
 * @param type the class of the values, for the kinds that have no parts
 * @param function what {@link Kind#BY} applies to a key
 */
record OrderShape(
    Kind kind,
    List<OrderShape> parts,
    @Nullable Class<?> type,
    @Nullable Function1<Object, Object> function) {
  enum Kind {
    WHOLE,
    /** Ordered as by {@link Double#compare}, in both versions of Scala. */
    FLOATING,
    TEXT,
    BOOLEAN,
    REVERSE,
    TUPLE,
    OPTION,
    BY,
    UNKNOWN
  }

  private static final String LIBRARY = "scala.math.Ordering$";
  private static final OrderShape UNKNOWN = of(Kind.UNKNOWN, List.of());
  private static final Map<String, Class<?>> WHOLES =
      Map.of(
          "Int$", Integer.class, "Long$", Long.class, "Short$", Short.class, "Byte$", Byte.class);

  static OrderShape of(@Nullable Comparator<?> order) {
    if (order == null || !order.getClass().getName().startsWith(LIBRARY)) {
      return UNKNOWN;
    }
    String name = order.getClass().getName().substring(LIBRARY.length());
    if (WHOLES.containsKey(name)) {
      return leaf(Kind.WHOLE, WHOLES.get(name));
    }
    if (name.matches("(Deprecated)?(Double|Float).*\\$")) {
      return leaf(Kind.FLOATING, name.contains("Double") ? Double.class : Float.class);
    }
    // An anonymous ordering is recognized by the method that makes it.
    Method maker = order.getClass().getEnclosingMethod();
    return switch (maker == null ? name.replaceAll("\\d", "") : maker.getName()) {
      case "String$" -> leaf(Kind.TEXT, String.class);
      case "Boolean$" -> leaf(Kind.BOOLEAN, Boolean.class);
      case "Reverse" -> of(Kind.REVERSE, partsOf(order));
      case "TupleOrdering" -> of(Kind.TUPLE, partsOf(order));
      case "Option" -> of(Kind.OPTION, partsOf(order));
      case "by", "on" ->
          new OrderShape(
              Kind.BY, partsOf(order), null, Unchecked.cast(held(order, Function1.class).get(0)));
      default -> UNKNOWN;
    };
  }

  private static OrderShape of(Kind kind, List<OrderShape> parts) {
    return new OrderShape(kind, parts, null, null);
  }

  private static OrderShape leaf(Kind kind, Class<?> type) {
    return new OrderShape(kind, List.of(), type, null);
  }

  private static List<OrderShape> partsOf(Comparator<?> order) {
    return held(order, Ordering.class).stream().map(part -> of((Comparator<?>) part)).toList();
  }

  /** The values of the ordering's fields of one type, in the order of the fields' names. */
  private static List<Object> held(Object order, Class<?> type) {
    List<Field> fields = new ArrayList<>(List.of(order.getClass().getDeclaredFields()));
    fields.removeIf(field -> field.getType() != type);
    fields.sort(Comparator.comparing(Field::getName));
    return fields.stream()
        .map(field -> Objects.requireNonNull(new Slot(field).get(order)))
        .toList();
  }

  /** The kind that decides, under any reversals and functions. */
  Kind core() {
    return kind == Kind.REVERSE || kind == Kind.BY ? parts.get(0).core() : kind;
  }
}
