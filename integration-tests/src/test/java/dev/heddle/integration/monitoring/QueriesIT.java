package dev.heddle.integration.monitoring;

import static dev.heddle.integration.monitoring.HistoryServer.get;
import static dev.heddle.integration.monitoring.HistoryServer.values;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Submit;
import dev.heddle.integration.libraries.LibraryTour;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What listeners, the page and the History Server show of SQL's queries. */
class QueriesIT {
  private static final String AS_TEXT = "&lt;/script&gt;&lt;img src=x";

  @RegisterExtension static final Browser BROWSER = new Browser();

  @TempDir Path directory;

  @Tag("slow")
  @Test
  void listenersHearWhatTheyHearOnSparkAndTheReportShowsEachQuery() throws Exception {
    Path report = directory.resolve("out.html");
    new LibraryTour(Release.SPARK_4, directory)
        .compare(
            Submit.local().flags("--report", report),
            "EventTour:order,accumulables,store,queryListener,stuckQueue");

    assertThat(BROWSER.open(report.toUri() + "#tab=queries"))
        .contains("collect at EventTour.scala", AS_TEXT, "pill succeeded", "pill failed", "job=1")
        .doesNotContain("undefined", "NaN");
    assertThat(
            BROWSER
                .open(report.toUri() + "#tab=queries&query=2")
                .replaceAll("title=\"[^\"]*\"", ""))
        .contains("Final Plan", "AQEShuffleRead", "1 AS " + AS_TEXT, "job=4", "job=5")
        .doesNotContain("<img", "undefined", "NaN");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void listenersHearTheSameOnYarn(Release release) {
    new LibraryTour(release, directory).compare(Submit.client(), "EventTour");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void theHistoryServerShowsQueriesWithTheirMetrics(Release release) throws Exception {
    Path logs = Files.createDirectory(directory.resolve("logs"));
    Submit logging =
        Submit.local()
            .conf("spark.eventLog.enabled", true)
            .conf("spark.eventLog.compress", false)
            .conf("spark.eventLog.dir", logs)
            .conf("spark.db.password", "hunter2");
    new LibraryTour(release, directory)
        .run(logging, "EventTour:store,queryListener,listenerRunsQuery");
    String id = logs.toFile().list()[0];
    assertThat(logs.resolve(id)).content().contains("EventTour$Note").doesNotContain("hunter2");

    try (HistoryServer server = new HistoryServer(release.home() + "/jars/*", logs, directory)) {
      String address = server.awaitCompleted(id);
      String queries = address + "/api/v1/applications/" + id + "/sql";
      assertThat(values(queries, "status"))
          .containsExactly("COMPLETED", "COMPLETED", "FAILED", "COMPLETED");
      assertThat(get(queries + "/0").replaceAll("\\s", ""))
          .contains(
              "\"successJobIds\":[0,1]",
              "FinalPlan",
              "\"numberofoutputrows\",\"value\":\"12\"",
              "\"shufflerecordswritten\",\"value\":\"6\"");
      assertThat(get(address + "/history/" + id + "/SQL/execution/?id=0"))
          .contains("HashAggregate");
      assertThat(get(address + "/history/" + id + "/stages/stage/?id=0&attempt=0"))
          .contains("WholeStageCodegen");
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void openLineageFindsTheInputsAndOutputsThatItFindsOnSpark(Release release) throws IOException {
    LibraryTour tour = new LibraryTour(release, directory);
    assertThat(lineage(release, Submit.local(), "heddle"))
        .isEqualTo(lineage(release, tour.spark(), "spark"))
        .last()
        .asString()
        .contains("COMPLETE", "orders", "people", "totals", "columnLineage", "rowCount=2");
  }

  /** Each event of a query that writes, with all that it says of its datasets. */
  private List<String> lineage(Release release, Submit submit, String engine) throws IOException {
    Path own = Files.createDirectory(directory.resolve(engine));
    Path events = own.resolve("lineage.json");
    String jar = "target/listeners/openlineage-" + release.name().toLowerCase(Locale.ROOT) + ".jar";
    submit
        .flags("--jars", Path.of(jar).toAbsolutePath())
        .conf("spark.extraListeners", "io.openlineage.spark.agent.OpenLineageSparkListener")
        .conf("spark.openlineage.transport.type", "file")
        .conf("spark.openlineage.transport.location", events);
    new LibraryTour(release, own).run(submit, "Provenance");
    List<String> seen = new ArrayList<>();
    for (String line : Files.readAllLines(events)) {
      JsonObject event =
          JsonParser.parseString(line.replaceAll("/[^\"]*/Provenance\\d+", "")).getAsJsonObject();
      if (!event.getAsJsonArray("outputs").isEmpty()) {
        seen.add(
            event.get("eventType") + sorted(event.get("inputs")) + sorted(event.get("outputs")));
      }
    }
    return seen;
  }

  /** OpenLineage lists what it has gathered in sets, whose order varies on Spark itself. */
  private static String sorted(JsonElement value) {
    Stream<String> parts;
    if (value instanceof JsonArray array) {
      parts = array.asList().stream().map(QueriesIT::sorted);
    } else if (value instanceof JsonObject object) {
      parts = object.keySet().stream().map(key -> key + "=" + sorted(object.get(key)));
    } else {
      return value.toString();
    }
    return parts.sorted().toList().toString();
  }
}
