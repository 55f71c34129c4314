package dev.heddle.integration.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the same jar on both engines, and compares what it prints. */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class SameAsSparkIT {
  @TempDir Path directory;

  @Test
  void everyMethodGivesWhatSparksDoes() throws Exception {
    String tour = "dev.heddle.programs.Tour";
    Callable<Result> spark =
        Engines.startSpark(
            directory, tour, Files.createDirectory(directory.resolve("spark")).toString());
    Result heddle =
        Submit.local()
            .jar(Engines.JAR)
            .run(tour, Files.createDirectory(directory.resolve("heddle")).toString());
    Engines.assertSameLines(heddle, spark.call());
  }

  @Test
  void randomPipelinesGiveSparksPartitions() throws Exception {
    comparePipelines(0, 300);
  }

  @Test
  @Tag("slow")
  void thousandsOfRandomPipelinesDoToo() throws Exception {
    comparePipelines(300, 3000);
  }

  private void comparePipelines(int firstSeed, int count) throws Exception {
    String main = "dev.heddle.programs.Pipelines";
    String[] arguments = {Integer.toString(firstSeed), Integer.toString(count)};
    Callable<Result> spark = Engines.startSpark(directory, main, arguments);
    Result heddle =
        Submit.local().jar(Engines.JAR).conf("spark.memory.fraction", 0.0005).run(main, arguments);
    Engines.assertSameLines(heddle, spark.call());
    assertThat(heddle.succeeded()).hasSize(count);
    assertThat(heddle.stderr()).containsPattern("spilled bytes: [1-9]");
  }
}
