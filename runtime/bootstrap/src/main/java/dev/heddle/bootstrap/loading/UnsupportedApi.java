package dev.heddle.bootstrap.loading;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.SparkHome;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names the parts of Spark that Heddle borrows or leaves out, and explains the errors of code that
 * finds them absent or was compiled for another Scala version.
 */
public final class UnsupportedApi {
  private static final String SPARK = "org.apache.spark.";
  private static final String IMPLEMENTATION = "an implementation of ";
  private static final String SCALA = "scala.";

  /** Suggests Spark and not --check, since the preflight missed the use or was overruled. */
  private static final String ON_SPARK =
      "To run it on Spark, add --conf " + ApplicationSettings.ENGINE.key() + "=spark.";

  private static final Map<String, String> SCALA_MODULES =
      Map.of(
          "scala.reflect.api.", "scala-reflect",
          "scala.reflect.runtime.", "scala-reflect",
          "scala.reflect.macros.", "scala-reflect",
          "scala.reflect.internal.", "scala-reflect",
          "scala.reflect.io.", "scala-reflect",
          "scala.xml.", "scala-xml",
          "scala.util.parsing.", "scala-parser-combinators",
          "scala.collection.parallel.", "scala-parallel-collections",
          "scala.collection.compat.", "scala-collection-compat",
          "scala.tools.", "scala-compiler");

  /**
   * Spark's internal packages. Heddle has the few classes that programs use, and no jar may supply
   * more.
   */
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

  /** The parts of Spark that not even a home makes run, by prefix within Spark's package. */
  private static final Map<String, String> OUT_OF_SCOPE =
      Map.of(
          "streaming.", "Spark Streaming",
          "sql.streaming.DataStream", "Structured Streaming",
          "sql.classic.DataStream", "Structured Streaming",
          "sql.connect.", "Spark Connect",
          "api.python.", "Python",
          "deploy.PythonRunner", "Python",
          "api.r.", "R",
          "deploy.RRunner", "R",
          "repl.", "Spark's shells",
          "sql.hive.thriftserver.", "Spark's shells and servers");

  /** Libraries that thin jars expect among Spark's. */
  private static final List<String> THIRD_PARTIES =
      List.of(
          "breeze.",
          "com.fasterxml.jackson.",
          "org.apache.avro.mapred",
          "org.apache.commons.lang.",
          "org.apache.hadoop.hive.",
          "org.apache.orc.",
          "org.apache.parquet.",
          "org.joda.time.",
          "org.json4s.");

  private UnsupportedApi() {}

  /** The part of Spark that a class belongs to, if Heddle does not run it even with a home. */
  public static Optional<String> outOfScope(String className) {
    for (Map.Entry<String, String> part : OUT_OF_SCOPE.entrySet()) {
      if (className.startsWith(SPARK) && className.startsWith(part.getKey(), SPARK.length())) {
        return Optional.of(part.getValue());
      }
    }
    return Optional.empty();
  }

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

  /** The artifact that has a class, if Spark ships it beside Scala's own library. */
  public static Optional<String> scalaModuleOf(String className) {
    for (Map.Entry<String, String> module : SCALA_MODULES.entrySet()) {
      if (className.startsWith(module.getKey())) {
        return Optional.of(module.getValue());
      }
    }
    return Optional.empty();
  }

  /** The name of a class or a member that is absent, with what it belongs to. */
  public static String describe(String missing) {
    return missing
        + outOfScope(missing)
            .or(() -> partOf(missing))
            .or(() -> scalaModuleOf(missing))
            .map(of -> " (" + of + ")")
            .orElse("");
  }

  /** One clear message, if this failure or one of its causes is a use of something absent. */
  public static Optional<String> explain(Throwable failure) {
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < 100; depth++, cause = cause.getCause()) {
      String missing = missingName(cause);
      Optional<String> part = missing == null ? Optional.empty() : partOutOfScope(missing, cause);
      if (part.isPresent()) {
        return Optional.of(
            "This program needs " + part.get() + ", which Heddle does not run. " + ON_SPARK);
      }
      String remedy = missing == null ? null : remedy(missing, String.valueOf(cause.getMessage()));
      if (missing != null && remedy != null) {
        return Optional.of("This program needs " + describe(missing) + ", which " + remedy);
      }
    }
    return Optional.empty();
  }

  /** The out-of-scope part of Spark that holds the missing name, or the code that asked for it. */
  private static Optional<String> partOutOfScope(String missing, Throwable failure) {
    return Stream.concat(
            Stream.of(missing),
            Arrays.stream(failure.getStackTrace()).map(StackTraceElement::getClassName))
        .flatMap(name -> outOfScope(name).stream())
        .findFirst();
  }

  private static @Nullable String remedy(String missing, String message) {
    ScalaVersion scala = ScalaVersion.current();
    boolean withSpark = Arrangement.current().hasSparkLibraries();
    if (!withSpark && scalaModuleOf(missing).isPresent()) {
      return "Spark has among its jars and Heddle does not. "
          + howToAddModule(scala)
          + " "
          + howToBorrow();
    }
    String otherVersion = howToChangeScala(scala);
    if (missing.startsWith(SCALA)) {
      return "is not in the library of Scala " + scala + " that it runs with. " + otherVersion;
    }
    if (namesTypeOf(scala.other(), message) || missing.startsWith(IMPLEMENTATION)) {
      return "does not exist with Scala " + scala + ". " + otherVersion;
    }
    if (!missing.startsWith(SPARK)) {
      return !withSpark && Library.startsWithAny(missing, THIRD_PARTIES)
          ? "Spark has among its jars and Heddle does not. " + howToBorrow()
          : null;
    }
    return withSpark
        ? "neither Heddle nor the Spark home supplies. Add the jar that has it, unless it is part"
            + " of Spark's engine. "
            + ON_SPARK
        : "Heddle does not have without Spark's libraries. " + howToBorrow();
  }

  /** The remedy for something that is absent from the library of the Scala that a job runs with. */
  public static String howToSupplyScala(String missing, ScalaVersion scala) {
    return scalaModuleOf(missing).isPresent() ? howToAddModule(scala) : howToChangeScala(scala);
  }

  private static String howToAddModule(ScalaVersion scala) {
    return "Add its build for Scala %s with --jars or --packages, or bundle it in the application's jar."
        .formatted(scala);
  }

  private static String howToChangeScala(ScalaVersion scala) {
    return ("If some of its code was compiled for Scala %s, add --conf %s=%1$s. All of a program's"
            + " jars must be for one Scala version, 2.12 or 2.13.")
        .formatted(scala.other(), ApplicationSettings.SCALA_VERSION.key());
  }

  private static String howToBorrow() {
    Arrangement arrangement = Arrangement.current();
    if (arrangement.home().isEmpty()) {
      return "There is no Spark home to borrow it from. " + SparkHome.REMEDY;
    }
    Optional<String> mismatch = arrangement.home().get().mismatch(arrangement.scala());
    if (mismatch.isPresent()) {
      return "The Spark home %s. %s".formatted(mismatch.get(), SparkHome.REMEDY);
    }
    return "To borrow it from the Spark home, add --conf %s=true."
        .formatted(ApplicationSettings.SPARK_LIBRARIES.key());
  }

  /** Whether a signature has the type that only this version gives to sequences or sources. */
  private static boolean namesTypeOf(ScalaVersion scala, String signature) {
    String types =
        scala == ScalaVersion.V2_12 ? "Seq|TraversableOnce" : "immutable.Seq|IterableOnce";
    return Pattern.compile("scala.collection.(" + types + ")\\b").matcher(signature).find();
  }

  private static @Nullable String missingName(Throwable failure) {
    String message = String.valueOf(failure.getMessage()).replace('/', '.').replace("'", "");
    if (failure instanceof NoClassDefFoundError || failure instanceof ClassNotFoundException) {
      return message.split(" ", 2)[0];
    }
    if (failure instanceof AbstractMethodError) {
      // The message reads "... method abstract returnType name(parameters) of class owner."
      Matcher method = Pattern.compile("(\\S+\\(.*\\)) of .* (\\S+)\\.$").matcher(message);
      return method.find() && message.contains("scala.collection.")
          ? IMPLEMENTATION + method.group(2) + "." + method.group(1)
          : null;
    }
    if (failure instanceof NoSuchMethodError) {
      // The message reads "returnType owner.name(parameters)", or "owner: method ... not found".
      int colon = message.indexOf(": method ");
      return colon < 0 ? message.substring(message.indexOf(' ') + 1) : message.substring(0, colon);
    }
    return null;
  }
}
