package dev.heddle.integration.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the same Scala jar on both engines, and compares what it prints. */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class ScalaTourIT {
  private static final String TOUR = "dev.heddle.scalaprograms.Tour";

  @TempDir Path directory;

  @Test
  void everyMemberGivesWhatSpark3sDoes() throws Exception {
    compareLocallyAndOnTwoExecutors(Release.SPARK_3);
  }

  @Tag("slow")
  @Test
  void everyMemberGivesWhatSpark4sDoes() throws Exception {
    compareLocallyAndOnTwoExecutors(Release.SPARK_4);
  }

  private void compareLocallyAndOnTwoExecutors(Release release) throws Exception {
    Callable<Result> spark =
        Engines.startSpark(release, directory, TOUR, directory.resolve("spark").toString());
    Result heddle =
        Submit.local()
            .conf("spark.ui.enabled", false)
            .jar(release.scalaPrograms())
            .run(TOUR, directory.resolve("heddle").toString());
    List<String> onYarn =
        Submit.client()
            .flags("--num-executors", 2)
            .conf("spark.ui.enabled", false)
            .jar(release.scalaPrograms())
            .run(TOUR, directory.resolve("yarn").toString(), "shared")
            .succeeded();
    List<String> expected = spark.call().succeeded();
    SoftAssertions softly = new SoftAssertions();
    softly
        .assertThat(Engines.differences(heddle.succeeded(), expected))
        .as("in local mode")
        .isEmpty();
    List<String> shared = expected.subList(expected.indexOf(onYarn.get(0)), expected.size());
    softly.assertThat(Engines.differences(onYarn, shared)).as("on YARN").isEmpty();
    softly.assertAll();
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void everyMemberGivesTheSameBesideSparksLibraries(Release release) throws Exception {
    Callable<Result> spark =
        Engines.startSpark(release, directory, TOUR, directory.resolve("spark").toString());
    Result heddle =
        Submit.local()
            .environment("SPARK_HOME", release.home())
            .conf("spark.heddle.sparkLibraries", true)
            .conf("spark.ui.enabled", false)
            .jar(release.scalaPrograms())
            .run(TOUR, directory.resolve("heddle").toString());
    assertThat(Engines.differences(heddle.succeeded(), spark.call().succeeded())).isEmpty();
  }
}
