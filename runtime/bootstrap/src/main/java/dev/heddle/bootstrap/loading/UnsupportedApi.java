package dev.heddle.bootstrap.loading;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Names the parts of Spark that Heddle leaves out, and explains the errors of code that uses them.
 */
public final class UnsupportedApi {
  private static final String SPARK = "org.apache.spark.";
  private static final List<String> INTERNAL_PACKAGES =
      List.of(
          "deploy",
          "executor",
          "internal",
          "memory",
          "network",
          "rpc",
          "scheduler",
          "shuffle",
          "status",
          "storage",
          "ui",
          "unsafe");

  private UnsupportedApi() {}

  /** The part of Spark that a class absent from Heddle belongs to, if no library may supply it. */
  public static Optional<String> partOf(String className) {
    if (!className.startsWith(SPARK)) {
      return Optional.empty();
    }
    String first = className.substring(SPARK.length()).split("[.$]", 2)[0];
    return Optional.ofNullable(
        switch (first) {
          case "sql" -> "Spark SQL";
          case "ml", "mllib" -> "Spark's machine learning library";
          case "streaming" -> "Spark Streaming";
          case "graphx" -> "GraphX";
          default -> INTERNAL_PACKAGES.contains(first) ? "Spark's internals" : null;
        });
  }

  /** One clear message, if this failure or one of its causes is a use of missing Spark API. */
  public static Optional<String> explain(Throwable failure) {
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < 100; depth++, cause = cause.getCause()) {
      String missing = missingName(cause);
      if (missing != null) {
        return Optional.of(
            "This program needs "
                + missing
                + partOf(missing).map(part -> " (" + part + ")").orElse("")
                + ", which Heddle does not have: it runs Spark's Java RDD API only. Run the program"
                + " on Spark, or list every such use with: spark-submit --check JAR");
      }
    }
    return Optional.empty();
  }

  private static @Nullable String missingName(Throwable failure) {
    String message = String.valueOf(failure.getMessage()).replace('/', '.').replace("'", "");
    if (failure instanceof NoClassDefFoundError || failure instanceof ClassNotFoundException) {
      return message.startsWith(SPARK) ? message.split(" ", 2)[0] : null;
    }
    if (failure instanceof NoSuchMethodError) {
      // The message reads "returnType owner.name(parameters)", or "owner: method ... not found".
      int colon = message.indexOf(": method ");
      String method =
          colon < 0 ? message.substring(message.indexOf(' ') + 1) : message.substring(0, colon);
      return method.startsWith(SPARK) ? method : null;
    }
    return null;
  }
}
