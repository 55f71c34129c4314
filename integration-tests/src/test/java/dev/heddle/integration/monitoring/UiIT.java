package dev.heddle.integration.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UiIT {
  private static final String AS_TEXT = "&lt;/script&gt;&lt;img src=x";

  @RegisterExtension static final Browser BROWSER = new Browser();

  @TempDir Path directory;

  @Test
  void behindTheProxyItOpensForTheTokenAndForTheOwner() throws Exception {
    Path gate = directory.resolve("gate");
    try (Running run = Submit.cluster().start(Programs.Counts.class, gate.toString())) {
      Link link = Link.of(run.awaitOutput("keys"));
      String proxy = link.address();
      assertThat(proxy).endsWith("/proxy/" + run.applicationId() + "/");
      assertThat(awaitTracking(run.applicationId()).getOriginalTrackingUrl())
          .doesNotContain(link.token());

      assertThat(BROWSER.open(proxy + "#tab=executors&token=" + link.token()))
          .contains(run.applicationId())
          .containsPattern("href=\"http://\\S+/node/containerlogs/\\S+/stderr\"");
      assertThat(BROWSER.requests())
          .anyMatch(line -> line.contains("/state"))
          .noneMatch(line -> line.contains(link.token()));
      assertThat(BROWSER.open(proxy))
          .contains("This application is private")
          .doesNotContain(run.applicationId());
      HttpURLConnection owner =
          (HttpURLConnection)
              URI.create(proxy + "state?user.name=" + System.getProperty("user.name"))
                  .toURL()
                  .openConnection();
      assertThat(owner.getResponseCode()).isEqualTo(200);
      BROWSER.open(link.to("tab=overview"));
      Files.createFile(gate);
      BROWSER.awaitText("h1 .pill", "finished");
      run.result().succeeded();
    }
  }

  @Test
  void inClientModeTheResourceManagerLinksToTheDriver() throws Exception {
    Path gate = directory.resolve("gate");
    try (Running run = Submit.client().start(Programs.Counts.class, gate.toString())) {
      Link link = Link.of(run.awaitOutput("keys"));
      assertThat(awaitTracking(run.applicationId()).getTrackingUrl() + "/")
          .isEqualTo(link.address());
      Files.createFile(gate);
      run.result().succeeded();
    }
  }

  @Tag("slow")
  @Test
  void everyLogLinkOpensItsLogWhicheverNodeHasIt() throws Exception {
    Path gate = directory.resolve("gate");
    try (Running run =
        Submit.client()
            // No node has room for both.
            .flags("--num-executors", 2, "--executor-memory", "4g", "--executor-cores", 1)
            .start(UiPrograms.PrintsOnEach.class, gate.toString())) {
      Link link = Link.of(run.awaitOutput("printed"));
      Set<Integer> nodes = new HashSet<>();
      for (int executor = 1; executor <= 2; executor++) {
        BROWSER.open(link.to("tab=executors"));
        BROWSER.click("tr[data-key='" + executor + "'] a[href$=stdout]");
        BROWSER.awaitText("pre", "said on executor " + executor);
        nodes.add(BROWSER.number("location.port"));
      }
      assertThat(nodes).hasSize(2);
      Files.createFile(gate);
      run.result().succeeded();
    }
  }

  @Test
  void everyTabOfAReportWorksAndShowsTheJobsWordsAsText() throws Exception {
    Path report = directory.resolve("out.html");
    Submit.local()
        .flags("--report", report, "--name", Programs.HOSTILE)
        .conf("spark.db.password", "hunter2")
        .run(Programs.Counts.class)
        .succeeded();
    assertThat(report).content().doesNotContain("hunter2");
    Map<String, List<String>> expected =
        Map.of(
            "overview", List.of("<canvas", "Findings", "10</b>"),
            "jobs", List.of("7 / 7", "succeeded"),
            "jobs&job=1",
                List.of(
                    "skipped",
                    "● parallelize at Programs.java",
                    "reduceByKey at Programs.java",
                    "<path d="),
            "stages", List.of("mapToPair at Programs.java", "count at Programs.java", "Median"),
            "cached", List.of("numbers", "4 / 4"),
            "settings", List.of("spark.db.password", "(redacted)"));
    for (Map.Entry<String, List<String>> tab : expected.entrySet()) {
      String page = BROWSER.open(report.toUri() + "#tab=" + tab.getKey());
      assertThat(page)
          .contains(tab.getValue())
          .contains(AS_TEXT)
          .doesNotContain("<title>hacked", "undefined", "NaN");
      assertThat(page.replaceAll("title=\"[^\"]*\"", "")).doesNotContain("<img");
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void theReportAndATasksErrorNameTheLinesOfAScalaProgram(Release release) throws Exception {
    Path report = directory.resolve("out.html");
    String error =
        Submit.client()
            .flags("--num-executors", 2, "--report", report)
            .jar(release.scalaPrograms())
            .run("dev.heddle.scalaprograms.Mistake")
            .failedWith(1);
    assertThat(error)
        .containsPattern("ArithmeticException: / by zero\\s+at \\S+\\(Mistake.scala:11\\)");
    assertThat(BROWSER.open(report.toUri() + "#tab=jobs&job=0"))
        .contains(
            "map at Mistake.scala:9",
            "reduceByKey at Mistake.scala:10",
            "count at Mistake.scala:11");
  }

  @Test
  void theCachedTabLeavesOutWhatWasEvicted() throws Exception {
    Path report = directory.resolve("out.html");
    // Room for five or six of the eight partitions.
    Submit.plain()
        .flags("--master", "local[1]", "--driver-memory", "1g", "--report", report)
        .conf("spark.memory.fraction", 0.033)
        .run(Programs.CachesTwice.class)
        .succeeded();
    assertThat(BROWSER.open(report.toUri() + "#tab=cached"))
        .containsPattern(
            "older.*>(1 / 4.*>3<.*>4|2 / 4.*>2<.*>8).0 MiB<.*newer.*>4 / 4<.*>16.0 MiB<");
  }

  @Test
  @Tag("slow")
  void aMillionTasksMakeASmallPage() throws Exception {
    Path gate = directory.resolve("gate");
    Path report = directory.resolve("out.html");
    try (Running run =
        Submit.local().flags("--report", report).start(Programs.Million.class, gate.toString())) {
      Link link = Link.of(run.awaitOutput("done"));
      assertThat(BROWSER.open(link.to("tab=stages")))
          .contains("the last 1,000 of 2,000", "Show all 1,000")
          .hasSizeLessThan(200_000);
      Files.createFile(gate);
      assertThat(run.result().stderr())
          .contains("Ran 2,000 jobs, 2,000 stages and 1,000,000 tasks");
    }
    assertThat(Files.size(report)).isLessThan(2 << 20);
    assertThat(BROWSER.open(report.toUri().toString())).contains("1,000,000</b>", "<canvas");
  }

  private static ApplicationReport awaitTracking(String id) {
    return org.awaitility.Awaitility.await()
        .atMost(Running.PATIENCE)
        .until(
            () -> Cluster.get().report(id),
            report -> String.valueOf(report.getOriginalTrackingUrl()).startsWith("http"));
  }
}
