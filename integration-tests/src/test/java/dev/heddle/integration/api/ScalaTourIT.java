package dev.heddle.integration.api;

import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the same Scala jar on both engines, and compares what it prints. */
@Disabled("The Scala API is incomplete")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class ScalaTourIT {
  private static final String TOUR = "dev.heddle.scalaprograms.Tour";

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void everyMemberGivesWhatSparksDoes(Release release) throws Exception {
    Callable<Result> spark =
        Engines.startSpark(release, directory, TOUR, directory.resolve("spark").toString());
    Result heddle =
        Submit.local()
            .jar(release.scalaPrograms())
            .run(TOUR, directory.resolve("heddle").toString());
    Engines.assertSameLines(heddle, spark.call());
  }
}
