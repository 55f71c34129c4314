package dev.heddle.integration.monitoring;

import static dev.heddle.integration.monitoring.Browser.find;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Uses the page of one application, which runs throughout. */
class LivePageIT {
  private static final String LONG_KEY = "spark.hadoop." + "fs.s3a.bucket.".repeat(8) + "endpoint";
  private static final String STATUS = "h1 .pill";
  private static final int PHONE_WIDTH = 390;

  @RegisterExtension static final Browser BROWSER = new Browser();

  private static Running run;
  private static Link link;

  @BeforeAll
  static void start(@TempDir Path directory) throws Exception {
    run =
        Submit.local()
            .conf(LONG_KEY, "storage.example")
            .start(UiPrograms.Busy.class, directory.resolve("gate").toString());
    link = Link.of(run.awaitOutput("cancelled"));
  }

  @AfterAll
  static void stop() {
    run.close();
  }

  /** Waits until only the straggler is left. */
  private static void open(String fields) throws Exception {
    BROWSER.open(link.to("tab=overview"));
    BROWSER.awaitText(".figures", "1 running, 308 succeeded, 1 failed, 1 cancelled");
    BROWSER.open(link.to(fields));
  }

  private static String row(Object key) {
    return "tr[data-key='" + key + "']";
  }

  @Test
  void jobsAreSortedFilteredAndGroupedUnderTheirWholeNames() throws Exception {
    open("tab=jobs");
    assertThat(BROWSER.text(row(300))).contains(UiPrograms.LONG_NAME, "</script><img src=x");
    assertThat(BROWSER.texts("main img")).isEmpty();
    assertThat(overflowing("td *")).isZero();
    BROWSER.photograph("jobs");

    BROWSER.click(row(297) + " a[href*=group]");
    BROWSER.awaitText(".filter", "100 of 303");
    assertThat(BROWSER.texts("tbody td:nth-child(4)")).hasSize(100).containsOnly("nightly");
    BROWSER.click("th a[href*='sort=-Time']");
    BROWSER.awaitText("tbody tr:first-child", "step 123");

    BROWSER.click("input");
    BROWSER.type("STEP 29");
    assertThat(BROWSER.texts("tbody td:first-child a"))
        .containsExactlyInAnyOrder("step 129", "step 291", "step 294", "step 297");
    BROWSER.reload();
    assertThat(BROWSER.texts("tbody tr")).hasSize(4);
    assertThat(BROWSER.evaluate(find("input") + ".value")).isEqualTo("STEP 29");
  }

  @Test
  void goingBackAndReloadingKeepThePlaceAndTheFocus() throws Exception {
    open("tab=jobs");
    String job = row(220) + " a";
    BROWSER.evaluate(find(job) + ".scrollIntoView({block: 'center'})");
    int place = BROWSER.number("scrollY");
    assertThat(place).isGreaterThan(1000);
    BROWSER.click(job);
    BROWSER.awaitText("h2", "Job 220");
    assertThat(BROWSER.number("scrollY")).isZero();

    BROWSER.evaluate("history.back()");
    BROWSER.awaitText(job, "step 220");
    assertThat(BROWSER.number("scrollY")).isEqualTo(place);
    assertThat(BROWSER.text(":focus")).isEqualTo("step 220");

    BROWSER.reload();
    assertThat(BROWSER.number("scrollY")).isEqualTo(place);
    assertThat(BROWSER.text(":focus")).isEqualTo("step 220");
  }

  @Tag("slow")
  @Test
  void theTabKeyGoesOnAcrossRedraws() throws Exception {
    open("tab=overview");
    List<String> visited = new ArrayList<>();
    for (int step = 0; step < 8; step++) {
      BROWSER.pressTab();
      String before = BROWSER.text(".figures");
      BROWSER.eventually(() -> assertThat(BROWSER.text(".figures")).isNotEqualTo(before));
      visited.add(BROWSER.text(":focus"));
    }
    assertThat(String.join(", ", visited))
        .isEqualTo(
            "Overview, Jobs, Stages, Executors, Cached, Settings, Latest failed job, Stack trace");
  }

  @Test
  void aTaskThatIsFarBehindIsAFindingWhileItRuns() throws Exception {
    open("tab=overview");
    BROWSER.awaitText(".finding", "Straggler. Partition 4");
    assertThat(BROWSER.text(".finding")).contains("is still running");
    BROWSER.photograph("overview");
  }

  @Test
  void selectingTextPausesThePageWhichSaysSo() throws Exception {
    open("tab=overview");
    BROWSER.evaluate("getSelection().selectAllChildren(" + find(".figures") + ")");
    BROWSER.awaitText(STATUS, "paused");
    assertThat(BROWSER.text("#behind")).contains("Paused while text is selected");
    String selected = BROWSER.evaluate("getSelection()");
    int asked = BROWSER.requests().size();
    BROWSER.eventually(() -> assertThat(BROWSER.requests()).hasSizeGreaterThan(asked + 1));
    assertThat(BROWSER.evaluate("getSelection()")).contains("Running for").isEqualTo(selected);

    BROWSER.evaluate("getSelection().removeAllRanges()");
    BROWSER.awaitText(STATUS, "running");
    assertThat(BROWSER.text("#behind")).isEmpty();
  }

  @Tag("slow")
  @Test
  void thePageOfADriverThatHangsIsStale() throws Exception {
    open("tab=overview");
    run.signal("STOP");
    try {
      BROWSER.awaitText(STATUS, "stale");
      assertThat(BROWSER.text("#behind")).contains("not answering", "how things stood at");
      BROWSER.photograph("stale");
    } finally {
      run.signal("CONT");
    }
    BROWSER.awaitText(STATUS, "running");
  }

  @Test
  void everyLineOfAMessageIsShown() throws Exception {
    for (String page : List.of("tab=overview", "tab=jobs&job=300", "tab=stages")) {
      open(page);
      assertThat(BROWSER.texts(".failure"))
          .isNotEmpty()
          .allMatch(card -> card.contains(UiPrograms.MESSAGE));
    }
    BROWSER.click("summary");
    assertThat(BROWSER.text("details")).contains("UiPrograms$Busy.lambda");
  }

  @Test
  void everyTabHasTheSameWordsAndCounts() throws Exception {
    String jobs = "1 running, 300 succeeded, 1 failed, 1 cancelled";
    open("tab=overview");
    assertThat(BROWSER.text(".figures")).contains(jobs);
    assertThat(BROWSER.texts("tbody .pill"))
        .startsWith("running", "not run", "cancelled", "not run", "failed", "succeeded");

    BROWSER.open(link.to("tab=jobs"));
    assertThat(BROWSER.text("h2")).contains(jobs);
    assertThat(BROWSER.text(row(300))).contains(" failed ", "0 / 3 1 – 1 failed, 1 not run");
    assertThat(BROWSER.text(row(301))).contains(" cancelled ", "0 / 3 – 1 1 cancelled, 1 not run");

    BROWSER.open(link.to("tab=jobs&job=301"));
    assertThat(BROWSER.texts(".node .pill")).containsExactly("cancelled", "not run");
    assertThat(BROWSER.texts("tbody .pill")).containsExactly("not run", "cancelled");
    assertThat(BROWSER.texts(".failure")).isEmpty();
    BROWSER.photograph("cancelled");

    BROWSER.open(link.to("tab=stages"));
    assertThat(BROWSER.text("h2")).contains(jobs + ", 2 not run");
    assertThat(BROWSER.text("tbody")).contains("0 / 1 1 – ", "0 / 1 – 1 ");
    BROWSER.photograph("stages");

    BROWSER.open(link.to("tab=executors"));
    assertThat(BROWSER.text("tbody")).contains("1 / 2 308 1 1 ");
  }

  @Test
  void aPhoneShowsSettingsWholeAndNoTabIsWiderThanIt() throws Exception {
    for (String tab : List.of("overview", "jobs", "jobs&job=300", "stages", "settings")) {
      open("tab=" + tab);
      BROWSER.resize(PHONE_WIDTH);
      BROWSER.photograph("phone-" + tab);
      assertThat(overflowing("html, nav, section, pre")).as(tab).isZero();
    }
    assertThat(BROWSER.text(row(LONG_KEY))).contains(LONG_KEY, "storage.example");
    assertThat(overflowing(".scroll, td")).isZero();
  }

  /** How many of these elements hide some of their content to the side. */
  private static int overflowing(String selector) {
    return BROWSER.number(
        "[...document.querySelectorAll('%s')].filter(one => one.scrollWidth > one.clientWidth + 1).length"
            .formatted(selector));
  }
}
