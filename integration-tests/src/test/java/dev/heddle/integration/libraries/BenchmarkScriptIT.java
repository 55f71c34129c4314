package dev.heddle.integration.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs {@code scripts/benchmark} and its Scala programs, on little data in local mode. */
@Tag("slow")
class BenchmarkScriptIT {
  private static final String SCALE = "0.004";
  private static final Path SOURCES =
      Cluster.HOME.resolve("scala-benchmarks/src/main/scala/dev/heddle/benchmarks");

  @TempDir Path directory;

  private Submit script() {
    return Submit.plain()
        .script(Cluster.HOME.resolve("scripts/benchmark"))
        .flags("--flags", "--master local[2]", "--directory", directory, "--scale", SCALE);
  }

  @Test
  void aProgramThatNeedsASparkHomeSaysSo() {
    assertThat(script().flags("baskets", "churn").run().failedWith(2))
        .startsWith("Set SPARK_HOME to a Spark home, which these need: churn\n");
  }

  @Test
  void anUnknownNameListsTheGroups() {
    assertThat(script().flags("nothing").run().failedWith(2))
        .contains("No program or group is named nothing.", "\njava: log_report", "\nheavy: ");
  }

  @Test
  void javaAndScalaRunForSeveralRoundsBesideAPeer() {
    Path home = Release.SPARK_3.home();
    List<String> table =
        script()
            .environment("SPARK_HOME", home)
            .flags(
                "--peer", "bash " + home.resolve("bin/spark-submit") + " -c spark.ui.enabled=false")
            .flags("--rounds", 2, "log_report", "redaction")
            .run()
            .succeeded();
    assertThat(table)
        .filteredOn(row -> row.matches("\\| (log_report|redaction)( \\| [\\d.]+){3}x \\|"))
        .hasSize(2);
  }

  /** Heddle runs two rounds, which fail unless they agree. */
  @ParameterizedTest
  @CsvSource({
    "SPARK_3, scala heavy",
    "SPARK_4, scala heavy",
    "SPARK_3, libraries frames",
    "SPARK_4, libraries frames"
  })
  void scalaProgramsGiveSparksAnswers(Release release, String groups) throws IOException {
    List<String> jobs = jobsOf(groups);
    Submit spark = new LibraryTour(release, directory).spark();
    try (Running expected = start(spark, release, "spark", 1, jobs);
        Running actual = start(Submit.local(), release, "heddle", 2, jobs)) {
      assertThat(answers(actual)).hasSameSizeAs(jobs).isEqualTo(answers(expected));
    }
  }

  private static List<String> jobsOf(String groups) throws IOException {
    List<String> jobs = new ArrayList<>();
    for (String group : groups.split(" ")) {
      try (Stream<Path> files = Files.list(SOURCES.resolve(group))) {
        files
            .map(file -> file.getFileName().toString().replace(".scala", ""))
            .sorted()
            .forEach(name -> jobs.add("dev.heddle.benchmarks." + group + "." + name));
      }
    }
    return jobs;
  }

  private Running start(
      Submit submit, Release release, String engine, int rounds, List<String> jobs) {
    Stream<String> settings = Stream.of(directory.resolve(engine).toString(), SCALE, "" + rounds);
    return submit
        .environment("SPARK_HOME", release.home())
        .conf("spark.ui.enabled", false)
        .conf("spark.sql.shuffle.partitions", 8)
        .jar(release.benchmarkPrograms())
        .start(
            "dev.heddle.benchmarks.Main",
            Stream.concat(settings, jobs.stream()).toArray(String[]::new));
  }

  private static List<String> answers(Running running) {
    return running.result(Duration.ofMinutes(15)).succeeded().stream()
        .filter(line -> line.startsWith("RESULT "))
        .map(line -> line.split(" ", 3)[2])
        .toList();
  }
}
