package dev.heddle.scheduler.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.model.Locality;
import dev.heddle.scheduler.model.SchedulerConfig.LocalityWaits;
import dev.heddle.scheduler.model.SchedulerConfig.Pool;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which task gets which slot. */
class PlacementTest extends SchedulerFixture {
  private static Spec onHost(int tasks, String host) {
    return new Spec(tasks, List.of(), false, List.of(host), -1);
  }

  private static Spec barrier(int tasks) {
    return new Spec(tasks, List.of(), true, List.of(), -1);
  }

  private long runningFor(int jobId) {
    return running.stream().filter(task -> task.stageAttempt().job().id() == jobId).count();
  }

  private void succeedQuickly(TaskView task) {
    report(task, new TaskExit.Succeeded(millis(1), 0, 0, List.of(), null));
  }

  @Test
  void spreadsTasksOverExecutorsInTurn() {
    start(3, 4);
    submit(0, stage(3));
    assertThat(running).extracting(TaskView::executorId).containsExactlyInAnyOrder(1, 2, 3);
  }

  @Test
  void executorsToComeAreWantedNearTheInputOfWaitingTasks() {
    start(1, 1);
    submit(0, onHost(10, "h2"));
    assertThat(preferredHosts).isEmpty();
    scheduler.setExecutorTarget(2);
    scheduler.step();
    addExecutor();
    while (!running.isEmpty()) {
      succeedAllRunning();
    }
    assertThat(preferredHosts).containsExactly(Map.of("h2", 8), Map.of());
  }

  @Test
  void anExecutorThatComesAfterTheStageIsNearItsInput() {
    start(0, 1);
    submit(0, onHost(2, "h1"));
    addExecutor();
    assertThat(launched).extracting(TaskView::locality).containsOnly(Locality.NODE_LOCAL);
  }

  @Test
  void queuesDeeplyOnlyWhenTasksAreShort() {
    start(1, 1);
    submit(0, stage(1000));
    assertThat(launched).hasSize(2);
    succeed(firstRunning());
    assertThat(launched).hasSize(1);
    for (int task = 0; task < 20; task++) {
      succeedQuickly(firstRunning());
    }
    assertThat(running).hasSize(1);
    assertThat(launched).hasSizeBetween(30, 60);
  }

  @Test
  void aLateExecutorGetsWhatWasQueuedOnTheFirst() {
    start(1, 1);
    submit(0, stage(2));
    addExecutor();
    pass(10);
    returnTakenBack();
    assertThat(running).extracting(TaskView::executorId).containsExactly(1, 2);
  }

  @Test
  void anOlderJobsNextStageGoesBeforeQueuedTasksOfANewerJob() {
    start(2, 1);
    submit(0, stage(3, 0), stage(1));
    submit(1, stage(10));
    succeed(firstRunning());
    returnTakenBack();
    assertThat(launched.stream().filter(task -> !running.contains(task)))
        .isNotEmpty()
        .allMatch(task -> task.stageAttempt().job().id() == 0);
  }

  @Test
  void fairPoolsShareByMinimumAndThenByWeight() {
    fairPools = Map.of("heavy", new Pool(3, 0, false), "promised", new Pool(1, 6, false));
    start(1, 14);
    submit(0, "heavy", stage(100));
    submit(1, "undeclared", stage(100));
    submit(2, "promised", stage(100));
    returnTakenBack();
    succeedAllRunning();
    assertThat(List.of(runningFor(0), runningFor(1), runningFor(2))).containsExactly(6L, 2L, 6L);
  }

  @Test
  void waitsAtEachLevelOfLocality() {
    localityWaits = new LocalityWaits(0, millis(3000), millis(3000));
    start(3, 1);
    scheduler.locateHosts(Map.of("h1", "/a", "h2", "/a", "h3", "/b"));
    submit(0, onHost(10, "h1"));
    pass(2999);
    assertThat(running).extracting(TaskView::locality).containsExactly(Locality.NODE_LOCAL);
    pass(1);
    assertThat(runningOn(2).locality()).isEqualTo(Locality.RACK_LOCAL);
    assertThat(running).hasSize(2);
    pass(3000);
    assertThat(runningOn(3).locality()).isEqualTo(Locality.ANY);
  }

  @Test
  void doesNotWaitForAHostThatHasNoExecutor() {
    start(1, 1);
    submit(0, onHost(1, "elsewhere"));
    assertThat(running).hasSize(1);
  }

  @Test
  void waitsForACacheOnlyAsLongAsTheRemoteReadWouldTake() {
    Spec persisted = new Spec(3, List.of(), false, List.of(), 7);
    start(1, 1);
    submit(0, persisted);
    while (!running.isEmpty()) {
      CachedPartitionId partition = new CachedPartitionId(7, firstRunning().index());
      List<TaskExit.Cached> cached = List.of(new TaskExit.Cached(partition, 100_000_000));
      report(firstRunning(), new TaskExit.Succeeded(1, 0, 0, cached, null));
    }
    addExecutor();
    submit(1, persisted);
    pass(499);
    assertThat(running).extracting(TaskView::executorId).containsExactly(1);
    pass(1);
    assertThat(running).extracting(TaskView::executorId).containsExactly(1, 2);
  }

  @Test
  void aQuickExecutorTakesOnlyItsShareOfANewCacheUnlessAnotherIsFarBehind() {
    start(2, 1);
    submit(0, new Spec(8, List.of(), false, List.of(), 7));
    for (int task = 0; task < 4; task++) {
      succeed(runningOn(1));
    }
    pass(600);
    assertThat(running).extracting(TaskView::executorId).containsExactly(2);
    pass(100);
    assertThat(running).extracting(TaskView::executorId).containsExactly(2, 1);
  }

  @Test
  void aNewCacheIsNotDealtAwayFromItsInput() {
    start(2, 1);
    submit(0, new Spec(4, List.of(), false, List.of("h1"), 7));
    assertThat(running).extracting(TaskView::executorId).containsExactly(1);
  }

  @Test
  void aBarrierStageCollectsFreeSlotsAndStartsAllAtOnce() {
    start(3, 1);
    submit(0, stage(1));
    submit(1, barrier(3));
    submit(2, stage(5));
    assertThat(running).hasSize(1);
    succeedAllRunning();
    assertThat(runningFor(1)).isEqualTo(3);
  }

  @Test
  void aBarrierStageRetriesTogether() {
    start(3, 1);
    submit(0, barrier(3));
    succeed(runningOn(1));
    fail(runningOn(2));
    assertThat(killed).containsExactly(runningOn(3));
    report(runningOn(3), new TaskExit.Withdrawn());
    assertThat(running).extracting(TaskView::index).containsExactly(0, 1, 2);
  }

  @Test
  void aBarrierStageThatCanNeverFitIsRefusedAtOnce() {
    start(2, 1);
    submit(0, barrier(4));
    assertThat(launched).isEmpty();
    assertThat(endings.get(0)).contains("4 slots needed, 2 available");
  }

  @Test
  void aBarrierStageGivesUpOnExecutorsThatDoNotCome() {
    start(2, 1);
    scheduler.executorExited(2, "preempted", false);
    submit(0, barrier(2));
    pass(30_000);
    assertThat(endings).isEmpty();
    pass(2000);
    assertThat(endings.get(0)).contains("2 slots needed, 1 available");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aReducerRunsWhereMostOfItsInputIs(int holder) {
    start(3, 1);
    submit(0, stage(1, 0), stage(3));
    for (TaskView map : List.copyOf(running)) {
      long bytes = map.executorId() == holder ? 100_000_000 : 1000;
      report(map, new TaskExit.Succeeded(1, bytes, 0, List.of(), null));
    }
    assertThat(running).extracting(TaskView::executorId).containsExactly(holder);
  }
}
