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

  @Test
  void aStragglerGetsOneCopyElsewhereAndOneOfThemCommits() {
    speculation = new Speculation(millis(100), 0.5, 3, 0);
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
    dynamicAllocation = new DynamicAllocation(0, 100, 1, millis(1000), millis(60_000), 0);
    start(0, 2);
    submit(0, stage(20));
    pass(10_000);
    assertThat(commands).containsExactly("target 1", "target 3", "target 7", "target 10");
  }

  @Test
  void anIdleExecutorIsKeptWhileItsOutputIsReferenced() {
    dynamicAllocation = new DynamicAllocation(0, 2, 1, millis(1000), millis(60_000), 0);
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
  void aDrainingHostGetsNothingNewAndIsReplacedBeforeItIsReleased() {
    start(2, 1);
    submit(0, stage(6));
    scheduler.hostDraining("h1", true);
    scheduler.step();
    returnTakenBack();
    succeed(runningOn(1));
    assertThat(launched).allMatch(task -> task.executorId() == 2);
    pass(1000);
    assertThat(commands).containsExactly("target 3", "target 2", "release 1");
  }
}
