package dev.heddle.integration.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.SoftAssertions;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs seeded random pipelines once on Spark, and on Heddle in several setups. Each setup must give
 * Spark's partitions, and all must give their rows in one order.
 */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class RandomPipelinesIT {
  @TempDir Path directory;

  /** Hundreds of pipelines that spill at every step take minutes on a busy machine. */
  private static final Duration PATIENCE = Duration.ofMinutes(20);

  enum Setup {
    ROOMY(1, false),
    SPILLING(1, true),
    ROOMY_ON_YARN(2, false),
    SPILLING_ON_YARN(2, true);

    private final int executors;
    private final boolean spills;

    Setup(int executors, boolean spills) {
      this.executors = executors;
      this.spills = spills;
    }

    Result run(Batch batch, Path checkpoints) {
      Submit submit =
          executors == 1 ? Submit.local() : Submit.client().flags("--num-executors", executors);
      if (spills) {
        submit.conf("spark.memory.fraction", 0.0005);
      }
      Result result =
          submit
              .jar(batch.jar())
              .start(batch.main(), batch.arguments(checkpoints, true))
              .result(PATIENCE);
      result.succeeded();
      assertThat(result.stderr()).contains("executors used: " + executors);
      if (spills) {
        assertThat(result.stderr()).containsPattern("spilled bytes: [1-9]");
      }
      return result;
    }
  }

  /** Pipelines in the Scala of a release, or without one in Java. */
  private record Batch(@Nullable Release release, String serializer, int firstSeed, int count) {
    Path jar() {
      return release == null ? Engines.JAR : release.scalaPrograms();
    }

    String main() {
      return "dev.heddle.programs.pipelines." + (release == null ? "Pipelines" : "ScalaPipelines");
    }

    Callable<Result> startSpark(Path directory) throws IOException {
      String[] arguments = arguments(directory, false);
      return release == null
          ? Engines.startSpark(directory, main(), arguments)
          : Engines.startSpark(release, directory, main(), arguments);
    }

    String[] arguments(Path checkpoints, boolean withOrder) {
      return new String[] {
        "" + firstSeed, "" + count, serializer, "file:" + checkpoints, "" + withOrder
      };
    }
  }

  @Test
  void everySetupGivesSparksPartitionsInOneOrder() throws Exception {
    compare(new Batch(null, "Kryo", 0, 15), Setup.SPILLING_ON_YARN);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"Java, SPILLING_ON_YARN", "Kryo, ROOMY_ON_YARN"})
  void soDoManyMorePipelines(String serializer, Setup onYarn) throws Exception {
    compare(new Batch(null, serializer, 15, 225), onYarn);
  }

  @Test
  void soDoScalasPipelines() throws Exception {
    compare(new Batch(Release.SPARK_4, "Java", 1, 19), Setup.ROOMY_ON_YARN);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "SPARK_3, Java, ROOMY_ON_YARN",
    "SPARK_3, Kryo, SPILLING_ON_YARN",
    "SPARK_4, Java, SPILLING_ON_YARN",
    "SPARK_4, Kryo, ROOMY_ON_YARN"
  })
  void soDoManyMoreInScala(Release release, String serializer, Setup onYarn) throws Exception {
    compare(new Batch(release, serializer, 20, 90), onYarn);
  }

  private void compare(Batch batch, Setup onYarn) throws Exception {
    Callable<Result> running = batch.startSpark(directory);
    Map<Setup, Result> results = new EnumMap<>(Setup.class);
    for (Setup setup : List.of(Setup.ROOMY, Setup.SPILLING, onYarn)) {
      results.put(setup, setup.run(batch, directory));
    }
    Result spark = running.call();
    assertThat(lines(spark, "seed")).hasSize(batch.count());
    // Spark keeps the order of a key's values only while it does not spill.
    assertThat(spark.stderr()).contains("spilled bytes: 0");

    SoftAssertions softly = new SoftAssertions();
    List<String> order = lines(results.get(Setup.ROOMY), "order");
    assertThat(order).hasSize(batch.count());
    results.forEach(
        (setup, result) -> {
          softly
              .assertThat(Engines.differences(lines(result, "seed"), lines(spark, "seed")))
              .as("%s against Spark", setup)
              .isEmpty();
          softly
              .assertThat(Engines.differences(lines(result, "order"), order))
              .as("the order of %s against that of %s", setup, Setup.ROOMY)
              .isEmpty();
        });
    softly.assertAll();
  }

  private static List<String> lines(Result result, String firstWord) {
    return result.succeeded().stream().filter(line -> line.startsWith(firstWord)).toList();
  }
}
