package dev.heddle.integration.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Engines;
import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Runs a program of the Scala package {@code connectors} on Spark in local mode, and on Heddle. */
final class Comparison {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Release release;
  private final Path directory;
  private UnaryOperator<Submit> options = UnaryOperator.identity();

  Comparison(Release release, Path directory) {
    this.release = release;
    this.directory = directory;
  }

  static Submit twoExecutors() {
    return Submit.client().flags("--num-executors", 2);
  }

  /** Sets the options that both engines get. */
  Comparison with(UnaryOperator<Submit> shared) {
    options = shared;
    return this;
  }

  /** An engine's working directory, where Derby writes, which also holds its settings. */
  Path placeOf(String engine) throws IOException {
    return Files.createDirectories(directory.resolve(engine));
  }

  /** Asserts that both print the same, and gives it. */
  List<String> assertSame(Submit heddle, String program, Object... arguments) throws IOException {
    try (Running spark = start(spark(), "spark", program, arguments);
        Running running = start(heddle, "heddle", program, arguments)) {
      List<String> lines = running.result(PATIENCE).succeeded();
      List<String> expected = new ArrayList<>(spark.result(PATIENCE).succeeded());
      // Ivy's banner is among Spark's output.
      expected.removeIf(line -> line.startsWith(":: "));
      assertThat(Engines.differences(lines, expected)).isEmpty();
      assertThat(lines).isNotEmpty();
      return lines;
    }
  }

  Submit spark() {
    return Submit.local()
        .under(List.of("bash"))
        .script(release.home().resolve("bin/spark-submit"))
        .conf("spark.log.level", "ERROR")
        .conf("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
  }

  Running start(Submit submit, String engine, String program, Object... arguments)
      throws IOException {
    Path place = placeOf(engine);
    return options
        .apply(submit)
        .from(place)
        .environment("SPARK_HOME", release.home())
        .environment("SPARK_CONF_DIR", place.resolve("conf"))
        .conf("spark.ui.enabled", false)
        .jar(release.libraryPrograms())
        .start(
            "dev.heddle.libraries.connectors." + program,
            Stream.concat(Stream.of(place.resolve(engine)), Stream.of(arguments))
                .map(Object::toString)
                .toArray(String[]::new));
  }
}
