package dev.heddle.scheduler.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.JobSpec;
import dev.heddle.scheduler.model.Pin;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One executor, and a dataset that is pinned on top of shuffle 0. */
class PinTest extends SchedulerFixture {
  private static final String CHANGED = "The RDD under take at Test.java:1 has changed";

  private final Pin pin = new Pin("take at Test.java:1");
  private final Spec pinned = stage(1, 0).using(new Pin.Use(pin, Set.of(0), 0));
  private int executor = 1;

  @BeforeEach
  void startOne() {
    start(1, 1);
  }

  private void loseTheExecutor() {
    scheduler.executorExited(executor++, "preempted", false);
    addExecutor();
  }

  private void finish(long checksum) {
    while (!running.isEmpty()) {
      succeed(firstRunning(), checksum);
    }
  }

  @Test
  void outputThatIsRecomputedAlikeKeepsThePin() {
    submit(0, pinned, stage(1));
    finish(1);
    loseTheExecutor();
    submit(1, pinned);
    finish(1);
    assertThat(endings.get(1)).isEqualTo(SUCCEEDED);
  }

  @Test
  void anotherOrderIsAChangeOnlyUnderAPin() {
    submit(0, stage(2, 0), stage(1));
    succeed(firstRunning(), 1);
    succeed(firstRunning(), 0);
    loseTheExecutor();
    succeed(firstRunning(), 1 | 1L << 60);
    succeed(firstRunning(), 0);
    assertThat(endings.get(0)).isEqualTo(SUCCEEDED);

    submit(1, pinned);
    finish(0);
    loseTheExecutor();
    submit(2, pinned);
    finish(1 | 1L << 61);
    assertThat(endings.get(2)).contains(CHANGED);
  }

  @Test
  void changedOutputFailsOnlyTheJobsThatUseThePin() {
    submit(0, pinned, stage(1));
    finish(1);
    loseTheExecutor();
    submit(1, pinned);
    submit(2, stage(1, 0));
    finish(2);
    submit(3, pinned);
    assertThat(endings.get(1)).contains(CHANGED, "checkpoint", "deterministic");
    assertThat(endings.get(2)).isEqualTo(SUCCEEDED);
    assertThat(endings.get(3)).contains(CHANGED);
  }

  @Test
  void theFirstJobIsRolledBackSinceTheProgramHoldsNothingYet() {
    submit(0, pinned, stage(1));
    succeed(firstRunning(), 1);
    loseTheExecutor();
    finish(2);
    submit(1, pinned);
    finish(2);
    assertThat(endings).containsEntry(0, SUCCEEDED).containsEntry(1, SUCCEEDED);
  }

  @Test
  void aChangeUnderACancelledJobIsRemembered() {
    submit(0, pinned, stage(2));
    finish(1);
    loseTheExecutor();
    submit(1, stage(1, 0));
    succeed(firstRunning(), 2);
    scheduler.dag().failJob(1, new Failure("cancelled"));
    finish(2);
    submit(2, pinned);
    assertThat(endings.get(2)).contains(CHANGED);
  }

  @Test
  void aPinInAMapStageIsHeldByTheJobThatReadsItsOutput() {
    submit(0, stage(1, 1), stage(1), pinned);
    finish(1);
    loseTheExecutor();
    submit(1, stage(1, 1));
    finish(2);
    assertThat(endings.get(1)).contains(CHANGED);
  }

  @Test
  void aChangeFurtherUpCountsEvenIfOnlyTheOrderBelowCanDiffer() {
    Spec reader = stage(1, 1).using(new Pin.Use(pin, Set.of(1), 0));
    submit(0, reader, stage(1), stage(1, 0));
    finish(1);
    loseTheExecutor();
    submit(1, reader);
    succeed(firstRunning(), 2);
    finish(1);
    assertThat(endings.get(1)).contains(CHANGED);
  }

  @Test
  void aCheckpointStandsForTheVersionThatItWasWrittenFrom() {
    submit(0, pinned, stage(1));
    finish(1);
    submit(1, stage(1).using(new Pin.Use(pin, Set.of(), pin.version())));
    submit(2, stage(1).using(new Pin.Use(pin, Set.of(), pin.version() + 1)));
    finish(1);
    assertThat(endings.get(1)).isEqualTo(SUCCEEDED);
    assertThat(endings.get(2)).contains(CHANGED);
  }

  @Test
  void aStageThatIsRedefinedWhileItRunsLetsGoOfItsParentAfterwards() {
    submit(0, stage(1, 1), stage(1), stage(1, 0));
    succeedAllRunning();
    scheduler.dag().releaseShuffle(0);
    scheduler.dag().redefineShuffle(new JobSpec.Shuffle(1, stage(1)));
    assertThat(commands).isEmpty();
    finish(0);
    assertThat(commands).containsExactly("drop shuffle 0");

    loseTheExecutor();
    submit(1, stage(1, 1));
    assertThat(firstRunning().stageAttempt().stage().parentIds()).isEmpty();
    finish(0);
    assertThat(endings.get(1)).isEqualTo(SUCCEEDED);
  }
}
