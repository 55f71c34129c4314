package dev.heddle.monitoring.state;

import static dev.heddle.monitoring.Story.dataset;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.driver.events.Event;
import dev.heddle.monitoring.Story;
import dev.heddle.protocol.wire.Metrics;
import java.util.List;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;

class FindingsTest {
  @Test
  void aRunningTaskIsAStragglerAtTwentyTimesTheMedianAndStaysOneIfCancelled() {
    Story story = new Story(2);
    Event.Stage stage = story.begin("count", 3);
    story.start(stage, 0);
    story.run(stage, 1, 100);
    story.run(stage, 2, 100);
    story.now += 1700;
    assertThat(story.findings()).isEmpty();
    story.now += 100;
    assertThat(story.findings().get(0).detail())
        .isEqualTo(
            "Partition 0 of stage 0 (count) is still running on node after 2.0 s, and the median task took 100 ms.");
    story.now += 2000;
    story.end(stage, "Job 0 cancelled");
    assertThat(story.findings().get(0).detail()).contains("was still running on node after 4.0 s");
  }

  @Test
  void oneQuickTaskMakesNoStragglersOfTheRest() {
    Story story = new Story(3);
    Event.Stage stage = story.begin("count", 3);
    story.start(stage, 0);
    story.start(stage, 1);
    story.run(stage, 2, 1);
    story.now += 10_000;
    assertThat(story.findings()).isEmpty();
  }

  @Test
  void anEvenBusyApplicationHasNone() {
    Story story = new Story(1);
    story.complete(story.begin("count", 40), 5000);
    assertThat(story.findings()).isEmpty();
  }

  @Test
  void aSlowTaskIsSkewOnlyIfItReadMore() {
    assertThat(withOneSlowTask(9000))
        .singleElement()
        .satisfies(
            skew -> {
              assertThat(skew.title()).isEqualTo("Skew");
              assertThat(skew.detail())
                  .contains(
                      "Partition 3 of stage 0 (count)",
                      "8.0 s",
                      "9,000 records",
                      "the others 10 each");
              assertThat(skew.remedy()).contains("heavy keys");
            });
    assertThat(withOneSlowTask(10)).extracting(Finding::title).containsExactly("Straggler");
  }

  private static List<Finding> withOneSlowTask(int records) {
    Story story = new Story(2);
    Event.Stage stage = story.begin("count", 8);
    for (int partition = 0; partition < 8; partition++) {
      boolean slow = partition == 3;
      story.run(
          stage,
          partition,
          slow ? 8000 : 100,
          Metrics.newBuilder().setShuffleReadRecords(slow ? records : 10));
    }
    story.end(stage, null);
    return story.findings();
  }

  @Test
  void spillingInALoopIsReportedOnce() {
    Story story = new Story(1);
    for (int round = 0; round < 50; round++) {
      Event.Stage stage = story.begin("sort", 1);
      story.run(stage, 0, 10, Metrics.newBuilder().setSpilledBytes(3 << 20));
      story.end(stage, null);
    }
    assertThat(story.findings())
        .singleElement()
        .satisfies(
            spill -> {
              assertThat(spill.detail()).contains("spilled 3.0 MiB");
              assertThat(spill.remedy()).contains("spark.executor.memory");
            });
  }

  @Test
  void aNarrowStageCountsUnlessAnotherUsesTheSlots() {
    Story alone = new Story(8);
    alone.complete(alone.begin("count", 2), 4000);
    assertThat(alone.findings())
        .extracting(Finding::detail)
        .containsExactly("For 4.0 s, stage 0 (count) had 2 tasks for 8 slots.");

    Story shared = new Story(8);
    Event.Stage narrow = shared.begin("count", 2);
    shared.begin("beside", 100);
    shared.complete(narrow, 4000);
    assertThat(shared.findings()).isEmpty();
  }

  @Test
  void aDatasetIsComputedTwiceUnlessItOrItsChildIsCached() {
    assertThat(afterTwoJobs(null)).extracting(Finding::title).containsExactly("Computed twice");
    assertThat(afterTwoJobs(StorageLevel.MEMORY_ONLY())).isEmpty();
  }

  private static List<Finding> afterTwoJobs(StorageLevel level) {
    Story story = new Story(1);
    Event.Dataset source = dataset(0, 2, null);
    Event.Dataset parsed = dataset(1, 2, level, 0);
    story.complete(story.begin("count", source, parsed), 1000);
    story.complete(story.begin("save", source, parsed, dataset(2, 2, null, 1)), 1000);
    return story.findings();
  }

  @Test
  void executorsThatWaitForTheDriverAreIdleButARunningTaskIsWork() {
    Story story = new Story(1);
    story.complete(story.begin("count", 10), 1000);
    story.now += 90_000;
    assertThat(story.findings())
        .extracting(Finding::detail)
        .containsExactly("In 1 min 40 s, the slots ran tasks for only 10% of their time.");

    story.start(story.begin("long", 1), 0);
    story.now += 100_000;
    assertThat(story.findings()).isEmpty();
  }
}
