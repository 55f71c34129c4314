package dev.heddle.integration.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the page and the report say once the program is over. */
class LastPageIT {
  private static final String STATUS = "h1 .pill";
  private static final String TASKS = ".figures section:nth-child(3) .faint:last-child";

  @RegisterExtension static final Browser BROWSER = new Browser();

  @TempDir Path directory;

  private Running start(Submit submit, String how) {
    return submit
        .flags("--name", how, "--report", directory.resolve("out.html"))
        .start(UiPrograms.Ends.class, directory.resolve("gate").toString(), how);
  }

  private Running watch(Submit submit, String how) throws Exception {
    Running run = start(submit, how);
    try {
      BROWSER.open(Link.of(run).to("tab=overview"));
      BROWSER.awaitText(TASKS, "2 running");
      return run;
    } catch (Exception | AssertionError e) {
      run.close();
      throw e;
    }
  }

  private void letGo() throws Exception {
    Files.createFile(directory.resolve("gate"));
  }

  /** The open page says it, and so does the report. */
  private void expect(String status, String tasks, String... text) throws Exception {
    BROWSER.awaitText(STATUS, status);
    for (String page : List.of("open", "report")) {
      if (page.equals("report")) {
        BROWSER.open(directory.resolve("out.html").toUri().toString());
      }
      assertThat(BROWSER.text(STATUS)).as(page).isEqualTo(status);
      assertThat(BROWSER.text(TASKS)).as(page).isEqualTo(tasks);
      assertThat(BROWSER.text("main")).as(page).contains(text).doesNotContain("running");
    }
  }

  @Test
  void aTasksExceptionEndsThePageAsFailed() throws Exception {
    try (Running run = watch(Submit.local(), "task")) {
      letGo();
      run.result().failedWith(1);
      expect("failed", "1 failed, 1 cancelled", "The program failed", UiPrograms.MESSAGE);
      BROWSER.photograph("failed");
    }
  }

  @Test
  void theReportOfAMainThatThrowsAfterAGoodJobIsAFailure() throws Exception {
    letGo();
    try (Running run = start(Submit.local(), "main")) {
      assertThat(run.result().failedWith(1)).containsOnlyOnce("Report: ");
    }
    BROWSER.open(directory.resolve("out.html").toUri().toString());
    expect("failed", "2 succeeded", "The program failed", UiPrograms.MESSAGE);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void mainsExceptionArrivesInEveryMode(Submit.Mode mode) throws Exception {
    try (Running run = watch(Submit.in(mode).conf("spark.executor.cores", 2), "main")) {
      // The page has had to ask for the end again.
      String first = "performance.getEntries().find(one => one.name.endsWith('/end'))";
      BROWSER.eventually(
          () -> assertThat(BROWSER.evaluate(first + "?.responseStatus")).isEqualTo("200"));
      letGo();
      run.result().failedWith(1);
      expect("failed", "2 succeeded", UiPrograms.MESSAGE);
    }
  }

  @Tag("slow")
  @Test
  void anExitOfUnknownStatusIsNotCalledFinished() throws Exception {
    try (Running run = watch(Submit.local(), "exit")) {
      letGo();
      run.result().failedWith(3);
      expect("exited", "2 succeeded", "System.exit");
    }
  }

  @Tag("slow")
  @Test
  void aSignalEndsThePageAsKilled() throws Exception {
    try (Running run = watch(Submit.local(), "well")) {
      run.signal("TERM").result();
      expect("killed", "2 cancelled", "A signal ended the program");
    }
  }

  @Tag("slow")
  @Test
  void theNextRunsLinkShowsTheNextRunInTheOldTab() throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    try (Running first = watch(Submit.local().conf("spark.ui.port", port), "first")) {
      first.signal("KILL").result();
      BROWSER.awaitText(STATUS, "disconnected");
      assertThat(BROWSER.text("#behind")).contains("how things stood at");
    }
    for (String name : List.of("second", "third")) {
      try (Running next = start(Submit.local().conf("spark.ui.port", port), name)) {
        Link link = Link.of(next);
        assertThat(link.address()).endsWith(":" + port + "/");
        BROWSER.enter(link.address() + "#token=" + link.token());
        BROWSER.awaitText("h1", name);
        BROWSER.awaitText(TASKS, "2 running");
        letGo();
        next.result().succeeded();
        BROWSER.awaitText(STATUS, "finished");
        assertThat(BROWSER.text(TASKS)).isEqualTo("2 succeeded");
        Files.delete(directory.resolve("gate"));
      }
    }
  }
}
