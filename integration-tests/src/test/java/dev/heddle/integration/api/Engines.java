package dev.heddle.integration.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** Runs the programs that were compiled against Spark, on Spark and on Heddle. */
public final class Engines {
  static final Path PROGRAMS = Path.of("../spark-programs/target").toAbsolutePath().normalize();
  static final Path JAR = PROGRAMS.resolve("spark-programs.jar");
  private static final List<String> OPENED =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.nio",
          "java.net",
          "java.io",
          "java.util",
          "java.util.concurrent",
          "sun.nio.ch",
          "sun.security.action");

  private Engines() {}

  /** The jars of Spark 4.3 and of all that it needs. */
  static String sparkClassPath() throws IOException {
    return Files.readString(PROGRAMS.resolve("spark.classpath"));
  }

  /** Starts Spark in local mode, in a JVM of its own, and gives a way to wait for its output. */
  static Callable<Result> startSpark(Path directory, String main, String... arguments)
      throws IOException {
    return startSpark(sparkClassPath(), JAR, directory, main, arguments);
  }

  /** Likewise starts one of the Scala programs, on the Spark that it was compiled against. */
  static Callable<Result> startSpark(
      Release release, Path directory, String main, String... arguments) throws IOException {
    return startSpark(release.classPath(), release.scalaPrograms(), directory, main, arguments);
  }

  private static Callable<Result> startSpark(
      String classPath, Path jar, Path directory, String main, String... arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                "local[2]",
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.log.level=ERROR",
                "--class",
                main,
                jar.toString()));
    command.addAll(List.of(arguments));
    return startJava(classPath, directory, command);
  }

  /** Starts a main class in a JVM that suits Spark. */
  static Callable<Result> startJava(String classPath, Path directory, List<String> mainAndArguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                classPath));
    OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.addAll(mainAndArguments);
    Path stdout = directory.resolve("spark.out");
    Path stderr = directory.resolve("spark.err");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(stdout.toFile())
            .redirectError(stderr.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("(SPARK|HADOOP|YARN)_.*"));
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Process spark = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(spark::destroyForcibly));
    return () -> new Result(spark.waitFor(), Files.readString(stdout), Files.readString(stderr));
  }

  static void assertSameLines(Result heddle, Result spark) {
    assertThat(differences(heddle.succeeded(), spark.succeeded())).isEmpty();
  }

  /** The lines that differ, and those that report an exception, even if both runs threw it. */
  public static List<String> differences(List<String> actual, List<String> expected) {
    assertThat(actual).hasSameSizeAs(expected);
    return IntStream.range(0, actual.size())
        .filter(
            line ->
                !actual.get(line).equals(expected.get(line))
                    || actual.get(line).contains("UNEXPECTED"))
        .mapToObj(
            line -> "%nactual   %s%nexpected %s".formatted(actual.get(line), expected.get(line)))
        .toList();
  }
}
