package dev.heddle.integration.libraries;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs Spark's libraries on Spark, and on Heddle with two YARN executors. They must print the same,
 * and Heddle must load nothing of Spark's engine.
 */
class SparkLibrariesIT {
  @TempDir Path directory;

  private void compare(Release release, Submit submit, String... requests) throws IOException {
    LoadedClasses classes = new LoadedClasses(directory.resolve("classes"));
    new LibraryTour(release, directory).compare(classes.logging(submit), requests);
    classes.assertNoneOfSparksEngine();
  }

  private static Submit twoExecutors() {
    return Submit.client()
        .flags("--num-executors", 2)
        .conf("spark.executor.maxNumFailures", 100)
        .conf("spark.task.maxFailures", 1);
  }

  private static Submit losingExecutors() {
    return twoExecutors().conf("spark.task.maxFailures", 4);
  }

  @Tag("slow")
  @Test
  void aSampleEqualsSpark3() throws IOException {
    Benchmarks.generateTpch();
    compare(
        Release.SPARK_3,
        losingExecutors(),
        "GraphTour:pageRank",
        "ModelTour:kMeans",
        "QueryTour:windows,udaf",
        "AdaptiveTour:skewedJoin",
        "FailureTour:udf",
        "FileTour:orc_overwritten",
        "RandomFrames:0-1@static",
        "Tpch:q3@killing");
  }

  @Test
  void aSampleEqualsSpark4() throws IOException {
    Benchmarks.generateTpcds("date_dim", "item", "web_sales");
    Benchmarks.generateTpch();
    compare(
        Release.SPARK_4,
        losingExecutors(),
        "GraphTour:triangles",
        "PipelineTour:linear",
        "DatasetTour:cache,observe",
        "AdaptiveTour:localRead",
        "SessionTour:cancelMapStage",
        "JdbcTour:partitioned",
        "RandomFrames:0-2",
        "RandomFrames:0-2@spilling",
        "Tpcds:q12",
        "Tpch:q3@killing");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void graphxAndMllibEqualSparks(Release release) throws IOException {
    compare(
        release,
        twoExecutors(),
        "GraphTour",
        "StatisticsTour",
        "ModelTour",
        "FeatureTour",
        "PipelineTour");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void sqlEqualsSparks(Release release) throws IOException {
    compare(
        release,
        twoExecutors(),
        "QueryTour",
        "DatasetTour",
        "AdaptiveTour",
        "SessionTour",
        "FailureTour",
        "FileTour",
        "JdbcTour",
        "RandomFrames:0-24",
        "RandomFrames:0-24@static");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void randomProgramsEqualSparksWhileEveryOperatorSpills(Release release) throws IOException {
    compare(
        release,
        twoExecutors()
            .conf("spark.shuffle.spill.numElementsForceSpillThreshold", 200)
            .conf("spark.buffer.pageSize", "64k")
            .conf("spark.memory.fraction", 0.01),
        "RandomFrames:25-49@spilling");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void theBenchmarksEqualSparksEvenWhileExecutorsAreKilled(Release release) throws IOException {
    Benchmarks.generateTpch();
    Benchmarks.generateTpcds();
    compare(release, losingExecutors(), "Tpch", "Tpcds", "Tpch@killing");
  }
}
