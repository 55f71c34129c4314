package dev.heddle.monitoring.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heddle.driver.events.Event;
import dev.heddle.monitoring.Story;
import dev.heddle.monitoring.web.Snapshot;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BoundsTest {
  @Test
  void aLongTraceKeepsTheMessageOfEveryCause() {
    String frames = "\tat some.Class.method(Class.java:1)\n".repeat(500);
    assertThat(Excerpts.ofTrace("Outer\n" + frames + "Caused by: first\nsecond\n" + frames))
        .contains("Outer\n\tat some", "\t...\nCaused by: first\nsecond\n\tat some")
        .hasSizeLessThan(1000);
  }

  @Test
  void manyQueriesKeepTheirCountAndOnlyTheLatestPlans() {
    Story story = new Story(1);
    for (int query = 0; query < 1500; query++) {
      story.tell(new Event.QueryStarted(story.now, query, "select", "first"));
      story.tell(
          new Event.QueryReplanned(
              story.now, query, "jdbc://me:hunter2@db " + "Scan ".repeat(30_000)));
      story.tell(new Event.QueryEnded(story.now, query, null));
    }
    List<QueryState> kept = story.state.queries.all();
    assertThat(kept).hasSize(Excerpts.HISTORY);
    assertThat(kept.get(0).plan).isNull();
    assertThat(kept.get(kept.size() - 1).plan).contains("Scan");
    assertThat(Snapshot.of(story.state))
        .contains("\"queryCount\":1500")
        .doesNotContain("hunter2")
        .hasSizeLessThan(2 << 20);
  }

  @Test
  void aMillionTasksKeepTheirCountAndTheirStraggler() {
    Story story = new Story(1);
    for (int job = 0; job < 2000; job++) {
      Event.Stage stage = story.begin("count at Main.java:1", 500);
      for (int partition = 0; partition < 500; partition++) {
        story.run(stage, partition, job == 7 && partition == 9 ? 60_000 : 2);
      }
      story.end(stage, null);
    }
    List<StreamRow.Span> spans = story.state.executors.find("1").orElseThrow().slots.get(0).spans;
    assertThat(spans).hasSizeLessThanOrEqualTo(Executors.SPANS);
    assertThat(spans.stream().mapToInt(span -> span.tasks).sum()).isEqualTo(1_000_000);
    assertThat(spans)
        .filteredOn(span -> span.end - span.start >= 60_000)
        .singleElement()
        .satisfies(
            span ->
                assertThat(List.of(span.tasks, span.stageId, span.partition))
                    .containsExactly(1, 7, 9));
    assertThat(story.state.endedJobs).hasSize(Excerpts.HISTORY);
    assertThat(story.state.endedStages).hasSize(Excerpts.HISTORY);
    assertThat(Snapshot.of(story.state)).contains("\"jobCount\":2000").hasSizeLessThan(2 << 20);
  }

  @Test
  void tasksWhoseEndsWereDroppedTakeNoFurtherSlots() {
    Story story = new Story(2);
    Event.Stage stage = story.begin("count", 100);
    for (int partition = 0; partition < 100; partition++) {
      story.start(stage, partition);
    }
    assertThat(story.state.executors.find("1").orElseThrow().slots).hasSize(2);
  }

  @Test
  void quantilesAreWithinFourPercent() {
    Random random = new Random(6);
    for (int round = 0; round < 300; round++) {
      long[] values =
          random.longs(1 + random.nextInt(500), 0, 2L << random.nextInt(45)).sorted().toArray();
      Histogram histogram = new Histogram();
      Arrays.stream(values).forEach(histogram::add);
      for (double fraction : new double[] {0, 0.25, 0.5, 0.95, 1}) {
        long exact = values[Math.max(0, (int) Math.ceil(fraction * values.length) - 1)];
        assertThat(histogram.quantile(fraction)).isCloseTo(exact, withinPercentage(4));
      }
    }
  }
}
