package dev.heddle.scheduler.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.scheduler.model.SchedulerConfig.DynamicAllocation;
import dev.heddle.scheduler.model.SchedulerConfig.Exclusion;
import dev.heddle.scheduler.model.SchedulerConfig.Limits;
import dev.heddle.scheduler.model.SchedulerConfig.Speculation;
import dev.heddle.scheduler.model.TaskView;
import org.junit.jupiter.api.Test;

/** Speculation, exclusion, dynamic allocation and decommissioning. */
class PolicyTest extends SchedulerFixture {
  private static final Exclusion STRICT =
      new Exclusion(new Limits(1, 2), new Limits(1, 1), new Limits(1, 1), millis(60_000));

  private static DynamicAllocation dynamic(int most, long sustainedBacklog, long shuffleIdle) {
    return new DynamicAllocation(
        0, most, 1, millis(1000), sustainedBacklog, millis(60_000), 0, shuffleIdle);
  }

  @Test
  void theOnlyTaskOfAStageIsCopiedAfterTheThreshold() {
    speculation = new Speculation(millis(100), 0.9, 3, 0, millis(5000));
    start(2, 1);
    submit(0, stage(1));
    pass(5000);
    assertThat(running).hasSize(1);
    pass(100);
    assertThat(running).extracting(TaskView::speculative).containsExactly(false, true);
  }

  @Test
  void aStragglerGetsOneCopyElsewhereAndOneOfThemCommits() {
    speculation = new Speculation(millis(100), 0.5, 3, 0, Long.MAX_VALUE);
    start(2, 2);
    submit(0, stage(2));
    succeed(runningOn(1));
    TaskView straggler = runningOn(2);
    pass(3000);
    assertThat(running).containsExactly(straggler);
    pass(5000);
    assertThat(running).hasSize(2);
    TaskView copy = runningOn(1);
    assertThat(copy.speculative()).isTrue();

    assertThat(scheduler.dag().canCommit(copy.id(), false)).isTrue();
    assertThat(scheduler.dag().canCommit(straggler.id(), false)).isFalse();
    succeed(copy);
    assertThat(killed).containsExactly(straggler);
    assertThat(endings).containsEntry(0, SUCCEEDED);
  }

  @Test
  void aFailingExecutorIsExcludedUntilTheTimeout() {
    exclusion = STRICT;
    start(2, 1);
    submit(0, stage(2));
    fail(runningOn(1));
    succeed(runningOn(2));
    succeed(runningOn(2));
    assertThat(commands).containsExactly("avoid [h1]");

    submit(1, stage(5));
    pass(59_000);
    assertThat(running).extracting(TaskView::executorId).containsExactly(2);
    pass(1000);
    assertThat(running).extracting(TaskView::executorId).containsExactly(2, 1);
  }

  @Test
  void aTaskWithNowhereLeftToRunAbortsItsStage() {
    exclusion = STRICT;
    start(2, 1);
    submit(0, stage(1));
    fail(firstRunning());
    fail(firstRunning());
    pass(1000);
    assertThat(endings.get(0)).contains("cannot run anywhere", "spark.excludeOnFailure");
  }

  @Test
  void growsInDoublingStepsUpToTheBacklog() {
    dynamicAllocation = dynamic(100, millis(1000), Long.MAX_VALUE);
    start(0, 2);
    submit(0, stage(20));
    pass(10_000);
    assertThat(commands).containsExactly("target 1", "target 3", "target 7", "target 10");
  }

  @Test
  void laterRequestsWaitForTheSustainedTimeout() {
    dynamicAllocation = dynamic(100, millis(5000), Long.MAX_VALUE);
    start(1, 1);
    submit(0, stage(20));
    pass(5900);
    assertThat(commands).containsExactly("target 2");
    pass(100);
    assertThat(commands).containsExactly("target 2", "target 4");
  }

  @Test
  void theShuffleTimeoutReleasesAHolderOnceNoJobReadsFromIt() {
    dynamicAllocation = dynamic(2, millis(1000), millis(100_000));
    start(2, 1);
    submit(0, stage(1, 0), stage(2));
    succeedAllRunning();
    int reader = firstRunning().executorId();
    pass(200_000);
    assertThat(commands).isEmpty();
    succeedAllRunning();
    pass(99_000);
    assertThat(commands).containsExactly("target 1", "release " + (3 - reader));
    pass(1100);
    assertThat(commands).endsWith("target 0", "release " + reader);
  }

  @Test
  void anIdleExecutorIsKeptWhileItsOutputIsReferenced() {
    dynamicAllocation = dynamic(2, millis(1000), Long.MAX_VALUE);
    start(2, 1);
    submit(0, stage(1, 0), stage(1));
    int holder = firstRunning().executorId();
    succeedAllRunning();
    succeedAllRunning();
    pass(600_000);
    assertThat(commands).containsExactly("target 1", "release " + (3 - holder));
    scheduler.dag().releaseShuffle(0);
    pass(100);
    assertThat(commands).endsWith("target 0", "release " + holder);
  }

  @Test
  void aDrainingNodeGetsNothingNewAndIsReplacedBeforeItIsReleased() {
    start(2, 1);
    submit(0, stage(6));
    scheduler.executorDraining(1, true);
    scheduler.step();
    returnTakenBack();
    succeed(runningOn(1));
    assertThat(launched).allMatch(task -> task.executorId() == 2);
    pass(1000);
    assertThat(commands).containsExactly("target 3", "target 2", "release 1");
  }

  @Test
  void anExecutorThatRegistersOnADrainingNodeWaitsUntilItIsUsableAgain() {
    start(1, 1);
    scheduler.executorDraining(2, true);
    submit(0, stage(3));
    addExecutor();
    assertThat(launched).allMatch(task -> task.executorId() == 1);
    scheduler.executorDraining(2, false);
    scheduler.step();
    assertThat(running).extracting(TaskView::executorId).containsExactly(1, 2);
  }
}
