package dev.heddle.integration.api;

import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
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
}
