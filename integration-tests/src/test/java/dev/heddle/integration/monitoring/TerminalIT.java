package dev.heddle.integration.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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
    String stderr =
        Submit.in(mode)
            .flags("--report", report)
            .run(Programs.SumsLines.class, "file:" + input)
            .failedWith(1);
    assertThat(stderr)
        .containsPattern(
            "Job 1 failed: java.lang.NumberFormatException: For input string: \"two\"\n"
                + "  at \\S+SumsLines.parse\\(Programs.java:\\d+\\)\n"
                + "  in stage 1 \\(reduce at Programs.java:\\d+\\), partition 0, on executor .*\n"
                + "  reading file:\\S+/prices.txt:0\\+6\n")
        .containsSubsequence(
            "Job 1 failed", "Exception in thread", "Ran 2 jobs (1 failed)", "Report: " + report)
        .containsOnlyOnce("Exception in thread");
    assertThat(report).content().contains("NumberFormatException");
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
  void aTerminalGetsABarThatIsErasedBeforeTheProgramPrints() throws Exception {
    Path script = Path.of("/usr/bin/script");
    assumeTrue(
        Files.isExecutable(script) && Files.exists(Path.of("/proc/self")),
        "util-linux is not installed");
    Path gate = directory.resolve("gate");
    try (Running run =
        Submit.local()
            .environment("TERM", "xterm")
            .onTerminal(script)
            .start(Programs.Waits.class, gate.toString())) {
      run.awaitOutput("[------------------------] 0/1 tasks, 1 running");
      Files.createFile(gate);
      String screen = run.result().stdout();
      assertThat(screen.substring(screen.lastIndexOf("0/1 tasks")))
          .containsSubsequence("\033[J", "said by the driver", "Ran 1 job");
    }
  }

  @Test
  void outputAndLogsArriveWhileTheApplicationRunsAndLogsOutliveIt() throws Exception {
    Path gate = directory.resolve("gate");
    try (Running run = Submit.cluster().start(Programs.Waits.class, gate.toString())) {
      run.awaitError("UI: ");
      String id = run.applicationId();
      org.awaitility.Awaitility.await()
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
      assertThat(Submit.client().flags("--logs", id).run().succeeded())
          .contains("said by the driver", "said by the task")
          .noneMatch(line -> line.contains("CLASSPATH") || line.contains("token="));
    }
    assertThat(Submit.client().flags("--logs", "application_1_0001").run().failedWith(1))
        .contains("YARN knows nothing of application_1_0001");
  }
}
