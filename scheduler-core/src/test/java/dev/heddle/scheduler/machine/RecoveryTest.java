package dev.heddle.scheduler.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is rerun, kept and freed. */
class RecoveryTest extends SchedulerFixture {
  private void preempt(int executorId) {
    scheduler.executorExited(executorId, "preempted", false);
    addExecutor();
  }

  @Test
  void aLostExecutorCostsOnlyItsOwnOutputAndTasks() {
    start(2, 1);
    submit(0, stage(2, 0), stage(2));
    succeedAllRunning();
    TaskView survivor = runningOn(2);
    preempt(1);
    succeed(runningOn(3));

    assertThat(attempts).extracting(StageAttempt::taskCount).containsExactly(2, 2, 1, 2);
    assertThat(running).hasSize(2).contains(survivor);
    succeedAllRunning();
    assertThat(endings).containsEntry(0, SUCCEEDED);
  }

  @Test
  void changedOutputRollsBackDerivedStagesAndCachesOnceItsReadersAreGone() {
    start(2, 1);
    submit(0, new Spec(2, List.of(0), false, List.of(), 7), stage(2));
    succeedAllRunning();
    TaskView staleReader = runningOn(2);
    preempt(1);
    succeed(runningOn(3), 42);
    assertThat(killed).containsExactly(staleReader);
    assertThat(running).containsExactly(staleReader);

    succeed(staleReader);
    assertThat(commands).containsExactly("drop cache 7");
    assertThat(running).extracting(TaskView::index).containsExactly(0, 1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void changedOutputFailsAJobWhoseCommitsCannotBeReplaced(boolean replaceable) {
    start(2, 1);
    submit(0, stage(2, 0), stage(2));
    succeedAllRunning();
    assertThat(scheduler.dag().canCommit(runningOn(2).id(), replaceable)).isTrue();
    preempt(1);
    succeed(runningOn(3), 42);
    while (!running.isEmpty()) {
      succeedAllRunning();
    }
    assertThat(endings.get(0)).contains(replaceable ? SUCCEEDED : "cannot be rolled back");
  }

  @Test
  void fetchFailuresFromFourLiveExecutorsAbortTheStage() {
    start(4, 1);
    submit(0, stage(1, 0), stage(4));
    for (int holder = 1; holder <= 4; holder++) {
      while (firstRunning().stageAttempt().inputs().isEmpty()) {
        succeed(firstRunning());
      }
      report(firstRunning(), new TaskExit.FetchFailed(holder, "no route"));
    }
    assertThat(endings.get(0)).contains("maximum allowable number of times: 4", "no route");
  }

  @Test
  void twoUnreachableExecutorsOfOneHostCondemnItsOthers() {
    start(1, 1);
    for (int executor = 2; executor <= 5; executor++) {
      addExecutor("dead");
    }
    submit(0, stage(1, 0), stage(5));
    for (int holder = 2; holder <= 3; holder++) {
      assertThat(commands).isEmpty();
      succeedAllRunning();
      report(firstRunning(), new TaskExit.FetchFailed(holder, "no route"));
    }
    assertThat(commands).containsExactly("release 2", "release 3", "release 4", "release 5");
    while (!running.isEmpty()) {
      succeedAllRunning();
    }
    assertThat(endings.get(0)).isEqualTo(SUCCEEDED);
  }

  @Test
  void anExecutorWhoseOutputIsUnreadableTwiceIsReplaced() {
    start(1, 1);
    submit(0, stage(1, 0), stage(1));
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(commands).isEmpty();
      succeedAllRunning();
      report(firstRunning(), new TaskExit.FetchFailed(1, "corrupt block"));
    }
    assertThat(commands).containsExactly("release 1");
  }

  @Test
  void aFullDiskCostsTheExecutorUntilReplacingItNoLongerHelps() {
    start(1, 1);
    submit(0, stage(1));
    for (int executor = 1; executor <= 5; executor++) {
      assertThat(endings).isEmpty();
      report(runningOn(executor), new TaskExit.DiskFailed(new Failure("No space left")));
      addExecutor();
    }
    assertThat(commands).containsExactly("release 1", "release 2", "release 3", "release 4");
    assertThat(endings.get(0)).contains("4 executors were replaced", "No space left");
  }

  @Test
  void preemptionNeverCountsButCrashesDo() {
    start(1, 1);
    submit(0, stage(1));
    for (int id = 1; id <= 10; id++) {
      preempt(id);
    }
    for (int id = 11; id <= 14; id++) {
      assertThat(endings).isEmpty();
      scheduler.executorDisconnected(id, "connection reset");
      scheduler.executorExited(id, "out of memory", true);
      addExecutor();
    }
    assertThat(endings.get(0)).contains("failed 4 times", "out of memory");
  }

  @Test
  void aSilentExecutorIsReleasedAndItsTaskRunsElsewhere() {
    start(2, 1);
    submit(0, stage(1));
    int frozen = firstRunning().executorId();
    silent.add(frozen);
    pass(120_000);
    assertThat(commands).isEmpty();
    pass(1000);
    assertThat(commands).containsExactly("release " + frozen);
    assertThat(running).extracting(TaskView::executorId).containsExactly(3 - frozen);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTaskIsForgivenOneSilentExecutorButNotOneAfterAnother(boolean barrier) {
    start(1, 1);
    submit(0, new Spec(1, List.of(), barrier, List.of(), -1));
    for (int id = 1; id <= 5; id++) {
      assertThat(endings).isEmpty();
      silent.add(id);
      pass(121_000);
      addExecutor();
    }
    assertThat(endings.get(0)).contains("5 executors fell silent", "heartbeat timed out");
  }

  @Test
  void anExecutorThatNeverRegistersIsReleased() {
    start(1, 1);
    scheduler.executorLaunched(1);
    scheduler.executorLaunched(2);
    pass(601_000);
    assertThat(commands).containsExactly("release 2");
  }

  @Test
  void jobsFailWhenNoExecutorEverRegisters() {
    start(0, 1);
    submit(0, stage(1));
    for (int id = 1; id <= 3; id++) {
      assertThat(endings).isEmpty();
      scheduler.executorLaunched(id);
      pass(600_000);
    }
    assertThat(endings.get(0)).contains("None of the last 3 executors", "spark.driver.host");
  }

  @Test
  void theLimitOnAllAttemptsCountsEvenPreemption() {
    maxStageAttempts = 5;
    start(1, 1);
    submit(0, stage(1, 0), stage(1));
    for (int id = 1; id <= 5; id++) {
      assertThat(endings).isEmpty();
      succeedAllRunning();
      preempt(id);
    }
    assertThat(endings.get(0)).contains("5 (spark.stage.maxAttempts)");
  }

  @Test
  void resultsCountOnceFromWhenTheyAreAnnounced() {
    maxResultBytes = 100;
    start(3, 1);
    submit(0, stage(3));
    assertThat(scheduler.dag().admitResult(runningOn(1).id(), 45)).isTrue();
    report(runningOn(1), new TaskExit.Succeeded(1, 45, 0, List.of(), null));
    assertThat(scheduler.dag().admitResult(runningOn(2).id(), 45)).isTrue();
    assertThat(scheduler.dag().admitResult(runningOn(3).id(), 45)).isFalse();
    assertThat(endings.get(0)).contains("3 tasks (at least 135 bytes)", "count at Test.java:1");
  }

  @Test
  void aTaskThatCannotBeKilledTakesItsExecutorWithIt() {
    start(1, 1);
    submit(0, stage(1));
    pass(200_000);
    scheduler.dag().failJob(0, new Failure("cancelled"));
    pass(120_000);
    assertThat(commands).isEmpty();
    pass(1000);
    assertThat(commands).containsExactly("release 1");
  }

  @Test
  void cancellingSparesAStageThatAnotherJobShares() {
    start(2, 1);
    submit(0, stage(1, 0), stage(2));
    submit(1, stage(1, 0), stage(2));
    scheduler.dag().failJob(0, new Failure("cancelled"));
    succeedAllRunning();
    succeedAllRunning();
    assertThat(killed).isEmpty();
    assertThat(endings).containsEntry(0, "cancelled").containsEntry(1, SUCCEEDED);
  }

  @Test
  void aJobThatFailsDeliversTheUpdatesOfItsTasksThatSucceeded() {
    start(2, 1);
    submit(0, stage(2, 0), stage(2));
    succeedAllRunning();
    report(runningOn(1), new TaskExit.Succeeded(1, 1, 0, List.of(), () -> commands.add("add")));
    assertThat(commands).isEmpty();
    report(runningOn(2), new TaskExit.Failed(new Failure("it threw"), false));
    assertThat(commands).containsExactly("add");
  }

  @Test
  void aShuffleIsKeptWhileAnotherMayNeedItForRecomputation() {
    start(1, 1);
    submit(0, stage(1, 1), stage(1), stage(1, 0));
    while (!running.isEmpty()) {
      succeedAllRunning();
    }
    scheduler.dag().releaseShuffle(0);
    assertThat(commands).isEmpty();
    scheduler.dag().releaseShuffle(1);
    assertThat(commands).containsExactly("drop shuffle 1", "drop shuffle 0");
  }

  @Test
  void aClearedShuffleIsFreedOnlyWhileNoJobUsesIt() {
    start(1, 1);
    submit(0, stage(1, 0), stage(1));
    succeedAllRunning();
    scheduler.dag().clearShuffle(0);
    assertThat(commands).isEmpty();
    succeedAllRunning();
    scheduler.dag().clearShuffle(0);
    assertThat(commands).containsExactly("drop shuffle 0");
  }
}
