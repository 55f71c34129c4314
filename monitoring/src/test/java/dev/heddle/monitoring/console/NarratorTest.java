package dev.heddle.monitoring.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.driver.events.Event;
import dev.heddle.monitoring.Story;
import dev.heddle.protocol.wire.Metrics;
import org.junit.jupiter.api.Test;

class NarratorTest {
  private static final String WRAPPED =
      """
      java.lang.IllegalStateException: wrapper
      \tat com.shop.Job.lambda$main$1(Job.java:30)
      \tat dev.heddle.dataflow.iterator.MappingIterator.next(MappingIterator.java:9)
      Caused by: java.lang.NumberFormatException: For input string: "\033[2Jx"
      \tat java.base/java.lang.Long.parseLong(Long.java:711)
      \tat app//com.shop.Prices.parse(Prices.java:12)
      \tat com.shop.Job.lambda$main$1(Job.java:28)
      \t... 9 more""";

  private final Story story = new Story(2);

  @Test
  void aFailureNamesTheFirstCauseOfThePartitionThatGaveUp() {
    Event.Stage stage = story.begin("count at Job.java:31", 4);
    story.fail(stage, 0, "java.io.IOException: passing trouble");
    story.run(stage, 0, 1);
    story.fail(stage, 2, WRAPPED);
    story.fail(stage, 2, "java.lang.NoClassDefFoundError: a consequence");
    story.end(stage, "Task 2 in stage 0.0 failed 2 times, most recent failure: a consequence");
    assertThat(story.said)
        .containsExactly(
            """
        Job 0 failed: java.lang.NumberFormatException: For input string: "?[2Jx"
          at com.shop.Prices.parse(Prices.java:12)
          in stage 0 (count at Job.java:31), partition 2, on executor 1 (node)""");
  }

  @Test
  void aRetriedTaskIsNotBlamedForAnotherFailure() {
    Event.Stage stage = story.begin("collect", 4);
    story.fail(stage, 0, "java.io.IOException: passing trouble");
    story.end(stage, "The results exceed spark.driver.maxResultSize");
    assertThat(story.said)
        .containsExactly(
            "Job 0 failed: The results exceed spark.driver.maxResultSize\n  in stage 0 (collect)");
  }

  @Test
  void retriesAreMentionedOnceForEachStageThatGoesOn() {
    Event.Stage slow = story.begin("count", 4);
    story.fail(slow, 1, WRAPPED);
    story.fail(slow, 2, WRAPPED);
    assertThat(story.narrator.waiting(story.now)).isEmpty();
    assertThat(story.narrator.waiting(story.now + 3000).orElseThrow())
        .startsWith("Warning: a task was retried after java.lang.NumberFormatException")
        .contains("Prices.java:12", "stage 0 (count), partition 1");
    story.complete(slow, 2000);
    assertThat(story.said).isEmpty();

    Event.Stage quick = story.begin("save", 1);
    story.fail(quick, 0, "java.io.IOException: passing trouble");
    story.complete(quick, 1);
    assertThat(story.said).singleElement().asString().contains("passing trouble", "stage 1 (save)");
  }

  @Test
  void aRetryIsMentionedThoughItsStageAttemptFails() {
    Event.Stage stage = story.begin("sort", 2);
    story.fail(stage, 0, "java.io.IOException: File too large");
    story.tell(new Event.StageCompleted(story.now, stage, "Map output was lost"));
    story.end(story.begin("another", 1), "Job 1 cancelled");
    story.tell(new Event.StageSubmitted(story.now, stage));
    assertThat(story.said).isEmpty();
    story.complete(stage, 1);
    assertThat(story.said).singleElement().asString().contains("retried after", "File too large");
  }

  @Test
  void aTaskThatOutlivesItsStageAttemptIsMentionedUnlessTheJobHasFailed() {
    Event.Stage paused = story.begin("sort", 2);
    story.tell(new Event.StageCompleted(story.now, paused, "Map output was lost"));
    story.fail(paused, 0, "java.io.IOException: File too large");
    assertThat(story.narrator.waiting(story.now + 3000).orElseThrow()).contains("File too large");

    Event.Stage doomed = story.begin("count", 2);
    story.fail(doomed, 0, WRAPPED);
    story.end(doomed, "broken");
    story.fail(doomed, 1, WRAPPED);
    assertThat(story.narrator.waiting(story.now + 3000)).isEmpty();
  }

  @Test
  void aCancelledJobIsNoFailureAndEndlessFailuresFallSilent() {
    story.end(story.begin("count", 1), "Job 0 cancelled by the user");
    assertThat(story.said).isEmpty();
    assertThat(story.state.failedJobCount).isZero();
    for (int round = 0; round < 100; round++) {
      story.end(story.begin("count", 1), "broken");
    }
    assertThat(story.said).hasSize(20).last().asString().endsWith("only in the UI.");
  }

  @Test
  void barsComeSoonAndPlainLinesSeldom() {
    Event.Stage stage = story.begin("a\nb\033c", 4);
    assertThat(story.narrator.bars(story.now)).isEmpty();
    story.run(stage, 0, 1000);
    story.start(stage, 1);
    assertThat(story.narrator.bars(story.now))
        .containsExactly("[######------------------] 1/4 tasks, 1 running, 1.0 s: stage 0 (a b?c)");
    assertThat(story.narrator.lines(story.now)).isEmpty();
    assertThat(story.narrator.lines(story.now + 9000))
        .containsExactly("1/4 tasks, 1 running, 10.0 s: stage 0 (a b?c)");
    assertThat(story.narrator.lines(story.now + 20_000)).isEmpty();
    assertThat(story.narrator.lines(story.now + 39_000)).hasSize(1);
  }

  @Test
  void aSilentExecutorIsMentionedOnce() {
    story.tell(new Event.ExecutorLaunched(story.now, "2", "far", "driver:7", "http://far/logs"));
    assertThat(story.narrator.waiting(story.now + 1000)).isEmpty();
    assertThat(story.narrator.waiting(story.now + 8000).orElseThrow())
        .contains("executor 2, started on far 8.0 s ago", "driver:7", "spark.driver.host");
    assertThat(story.narrator.waiting(story.now + 9000)).isEmpty();
  }

  @Test
  void theSummaryRepeatsTheFindings() {
    Event.Stage stage = story.begin("sort", 1);
    story.run(stage, 0, 1500, Metrics.newBuilder().setInputBytes(1536).setSpilledBytes(100));
    story.end(stage, null);
    story.tell(new Event.ApplicationEnded(story.now));
    assertThat(story.said)
        .singleElement()
        .asString()
        .startsWith(
            "Ran 1 job, 1 stage and 1 task in 1.5 s; read 1.5 KiB; spilled 100 B.\n  Spilling: ")
        .contains("Raise spark.executor.memory");
  }
}
