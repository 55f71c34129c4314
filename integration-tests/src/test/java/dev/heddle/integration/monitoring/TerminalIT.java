package dev.heddle.integration.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TerminalIT {
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void aNormalRunSaysLittleAndLeavesStandardOutputAlone(Submit.Mode mode) {
    Running run = Submit.in(mode).start(Programs.Counts.class);
    Result result = run.result();
    result.succeeded();
    assertThat(run.printed()).isEqualTo("keys 10\n");
    assertThat(result.stderr())
        .containsPattern("(?m)^UI: http://\\S+/#token=\\p{XDigit}{32}$")
        .containsPattern("(?m)^Ran 2 jobs, 3 stages and 10 tasks in .*; shuffled ");
    assertThat(result.stderr().lines()).hasSizeLessThan(10);
  }

  @ParameterizedTest
  @EnumSource(names = {"LOCAL", "CLUSTER"})
  void aFailureLeadsWithItsRootCauseAndLeavesAReport(Submit.Mode mode) throws IOException {
    Path input = Files.writeString(directory.resolve("prices.txt"), "1\ntwo\n");
    Path report = directory.resolve("out.html");
    Result result =
        Submit.in(mode).flags("--report", report).run(Programs.SumsLines.class, "file:" + input);
    String stderr = result.failedWith(1);
    assertThat(stderr)
        .containsPattern(
            "Job 1 failed: java.lang.NumberFormatException: For input string: \"two\"\n"
                + "  at \\S+SumsLines.parse\\(Programs.java:\\d+\\)\n"
                + "  in stage 1 \\(reduce at Programs.java:\\d+\\), partition 0, on executor .*\n"
                + "  reading file:\\S+/prices.txt:0\\+6\n")
        .containsSubsequence(
            "Job 1 failed", "Exception in thread", "Ran 2 jobs (1 failed)", "Report: " + report)
        .containsOnlyOnce("Exception in thread")
        .containsOnlyOnce("Caused by: java.lang.NumberFormatException")
        .doesNotContain("WARN Driver");
    assertThat(ending(stderr, mode)).matches("Job 1 failed: .*\n  at .*\n  in .*\n  reading .*\n");
    assertThat(wholeTrace(result, mode)).contains("at dev.heddle.dataflow.task.Workspace.run");
    assertThat(report).content().contains("NumberFormatException");
  }

  @Test
  @Tag("slow")
  void soDoesAFailureInClientMode() throws IOException {
    aFailureLeadsWithItsRootCauseAndLeavesAReport(Submit.Mode.CLIENT);
  }

  @Test
  void aFailureThatTheProgramCatchesIsItsOwnAndDoesNotExplainALaterOne() {
    String stderr = Submit.local().run(Programs.FailsAfterRecovering.class).failedWith(1);

    assertThat(stderr)
        .containsOnlyOnce("Job 0 failed")
        .contains("at dev.heddle.dataflow.task.Workspace.run", "No fallback\nfor this day\n")
        .containsPattern(
            "The program failed: java.lang.IllegalStateException: No fallback\n  at \\S+FailsAfterRecovering.main\\S+\n$");
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"SPARK_4, LOCAL", "SPARK_3, LOCAL", "SPARK_4, CLUSTER"})
  void aFailedQueryEndsWithItsExplanation(Release release, Submit.Mode mode) throws IOException {
    String source =
        """
    public class Query {
      public static void main(String[] arguments) {
        org.apache.spark.sql.SparkSession.builder().getOrCreate().range(0, 4, 1, 2)
            .selectExpr("id % 2 as key", "if(id = 3, raise_error('no price'), id) as price")
            .write().parquet(arguments[0]);
      }
    }
    """;
    Path jar =
        Jars.compile(
            directory.resolve("query.jar"), Map.of("Query", source), "-cp", jarsOf(release));
    Result result =
        Submit.in(mode)
            .environment("SPARK_HOME", release.home())
            .jar(jar)
            .run("Query", "file:" + directory.resolve("out"));

    assertThat(ending(result.failedWith(1), mode)).matches("Job 0 failed: .*no price.*\n(  .*\n)+");
    assertThat(wholeTrace(result, mode)).contains("FileFormatWriter");
  }

  private static String jarsOf(Release release) throws IOException {
    try (Stream<Path> jars = Files.list(release.home().resolve("jars"))) {
      return jars.map(Path::toString).collect(Collectors.joining(":"));
    }
  }

  /** Asserts that all fits a screen, and gives the last explanation. YARN's verdict may follow. */
  private static String ending(String stderr, Submit.Mode mode) {
    assertThat(stderr.lines()).hasSizeLessThan(40);
    int end =
        mode == Submit.Mode.CLUSTER ? stderr.indexOf("The program ended with") : stderr.length();
    return stderr.substring(stderr.lastIndexOf("\nJob ") + 1, end);
  }

  private static String wholeTrace(Result result, Submit.Mode mode) throws IOException {
    if (mode == Submit.Mode.CLUSTER) {
      assertThat(result.stderr()).contains("spark-submit --logs prints");
      return Submit.client().flags("--logs", result.applicationId()).run().stdout();
    }
    Path file =
        Path.of(result.stderr().replaceFirst("(?s).*The whole stack trace is in (\\S+).*", "$1"));
    String trace = Files.readString(file);
    Files.delete(file);
    return trace;
  }

  @Test
  void aReportThatCouldNotBeWrittenIsRefusedFirst() throws IOException {
    Result result =
        Submit.local()
            .flags("--report", directory.resolve("absent/out.html"))
            .run(Programs.Counts.class);
    assertThat(result.failedWith(1)).contains("Cannot write the report to", "absent/out.html");
    assertThat(result.stdout()).isEmpty();

    Path jar = Files.writeString(directory.resolve("app.jar"), "precious");
    assertThat(Submit.local().flags("--report", jar).run(Programs.Counts.class).failedWith(1))
        .contains("not an HTML file");
    assertThat(jar).hasContent("precious");
  }

  @Test
  @Tag("slow")
  void theSummaryRepeatsTheFindingsWithTheirRemedies() {
    Result result = Submit.local().run(Programs.Wasteful.class);
    result.succeeded();
    assertThat(result.stderr())
        .containsPattern(
            "  Too few partitions: .* had 1 task for 2 slots.\n    Ask for at least 2 partitions")
        .containsPattern(
            "  Computed twice: The RDD made by map at Programs.java.*\n    Call cache");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"LOCAL", "CLUSTER"})
  void aTerminalGetsABarThatIsErasedBeforeTheProgramPrints(Submit.Mode mode) throws Exception {
    Path script = Path.of("/usr/bin/script");
    assumeTrue(
        Files.isExecutable(script) && Files.exists(Path.of("/proc/self")),
        "util-linux is not installed");
    Path gate = directory.resolve("gate");
    try (Running run =
        Submit.in(mode)
            .environment("TERM", "xterm")
            .onTerminal(script)
            .start(Programs.Waits.class, gate.toString())) {
      run.awaitOutput("[------------------------] 0/1 tasks, 1 running");
      Files.createFile(gate);
      String screen = run.result().stdout();
      for (String next : List.of("said by the driver", "Ran 1 job")) {
        String before = screen.substring(0, screen.indexOf(next));
        assertThat(before.substring(before.lastIndexOf("/1 tasks"))).contains("\033[J");
      }
    }
  }

  @Tag("slow")
  @Test
  void outputAndLogsArriveWhileTheApplicationRunsAndLogsOutliveIt() throws Exception {
    Path gate = directory.resolve("gate");
    try (Running run = rolling(Submit.cluster()).start(Programs.Waits.class, gate.toString())) {
      await().atMost(Running.PATIENCE).until(() -> run.printed().equals("said first\n"));
      String id = run.applicationId();
      await()
          .atMost(Running.PATIENCE)
          .until(
              () ->
                  Submit.client()
                      .flags("--logs", id)
                      .run()
                      .stdout()
                      .contains("with an escape ?[2J"));
      Files.createFile(gate);
      run.result().succeeded();
      assertThat(run.printed()).isEqualTo("said first\nsaid by the driver\nsaid by a hook\n");
      assertThat(Submit.client().flags("--logs", id).run().succeeded())
          .contains("said by the driver", "said by the task")
          .containsSequence(Programs.Waits.LINES)
          .anyMatch(line -> line.matches("==> container_\\S+_000002 on \\S+: stdout <=="))
          .noneMatch(line -> line.contains("CLASSPATH") || line.contains("token="));
    }
    assertThat(Submit.client().flags("--logs", "application_1_0001").run().failedWith(1))
        .contains("YARN knows nothing of application_1_0001");
  }

  /** Spreads what the task of {@link Programs.Waits} prints over more than ten files. */
  static Submit rolling(Submit submit) {
    return submit
        .conf("spark.executor.logs.rolling.strategy", "size")
        .conf("spark.executor.logs.rolling.maxSize", 64)
        .conf("spark.executor.logs.rolling.enableCompression", true);
  }
}
