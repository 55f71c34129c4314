package dev.heddle.programs;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.Optional;
import scala.Product;
import scala.Tuple2;

/** Prints results, a line each, in a form that does not depend on what Spark leaves unspecified. */
public final class Report {
  private Report() {}

  /** Something done for its effects. */
  interface Step {
    void run() throws Exception;
  }

  /** Shows all that it throws as unexpected, so that a mistake cannot pass on both engines. */
  static void show(String name, Callable<?> call) {
    String text;
    try {
      text = render(call.call());
    } catch (Throwable thrown) {
      thrown.printStackTrace();
      text = "UNEXPECTED " + thrown;
    }
    System.out.println(name + ": " + text.replace("\n", "\\n"));
  }

  /** Shows the kind of exception, and whether its message or its cause's has the given words. */
  static void refused(String name, String words, Step step) {
    show(
        name,
        () -> {
          try {
            step.run();
          } catch (Exception thrown) {
            if ((thrown + " " + thrown.getCause()).contains(words)) {
              return kind(thrown.getClass());
            }
            throw thrown;
          }
          throw new AssertionError("nothing was thrown");
        });
  }

  /** Both engines have private subclasses of the JDK's exceptions. */
  private static String kind(Class<?> type) {
    return !type.getName().matches("(java|org.apache.hadoop)\\..*") && type != SparkException.class
        ? kind(type.getSuperclass())
        : type.getName();
  }

  /**
   * A dataset shows its partitioner and each partition's rows, sorted. Only lists keep their order.
   */
  static String render(Object value) {
    if (value instanceof JavaRDDLike<?, ?> dataset) {
      return partitioner(dataset) + dataset.glom().collect().stream().map(Report::sorted).toList();
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Report::render).toList().toString();
    }
    if (value instanceof Iterable<?> group) {
      return sorted(group);
    }
    if (value instanceof Map<?, ?> map) {
      return sorted(
          map.entrySet().stream()
              .map(entry -> new Tuple2<>(entry.getKey(), entry.getValue()))
              .toList());
    }
    if (value instanceof Optional<?> optional && optional.isPresent()) {
      return "Optional[" + render(optional.get()) + "]";
    }
    if (value instanceof Product tuple) {
      return IntStream.range(0, tuple.productArity())
          .mapToObj(index -> render(tuple.productElement(index)))
          .collect(Collectors.joining(",", "(", ")"));
    }
    if (value != null && value.getClass().isArray()) {
      return render(
          IntStream.range(0, Array.getLength(value))
              .mapToObj(index -> Array.get(value, index))
              .toList());
    }
    return value instanceof Double number
        ? String.format(Locale.ROOT, "%.9f", number)
        : String.valueOf(value);
  }

  public static String partitioner(JavaRDDLike<?, ?> dataset) {
    return dataset.partitioner().isPresent()
        ? dataset.partitioner().get().getClass().getSimpleName()
        : "";
  }

  static String sorted(Iterable<?> values) {
    return StreamSupport.stream(values.spliterator(), false)
        .map(Report::render)
        .sorted()
        .collect(Collectors.joining(" ", "{", "}"));
  }

  public static <T> List<T> drain(Iterator<T> values) {
    List<T> all = new ArrayList<>();
    values.forEachRemaining(all::add);
    return all;
  }

  public static List<Integer> range(int size) {
    return IntStream.range(0, size).boxed().toList();
  }

  /** Several results as one, of which some may be null. */
  static List<Object> all(Object... values) {
    return Arrays.asList(values);
  }
}
