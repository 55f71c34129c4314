package dev.heddle.scheduler.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Executor 1 has been lost with all of shuffle 0, and executor 2 caches what was read from it. */
class CachedInputTest extends SchedulerFixture {
  private static final int DATASET = 7;

  private static Spec reader() {
    return new Spec(1, List.of(0), false, List.of(), DATASET);
  }

  @BeforeEach
  void loseTheShuffleButNotTheCache() {
    start(1, 1);
    submit(0, stage(1, 0), stage(1));
    succeedAllRunning();
    succeedAllRunning();
    addExecutor();
    scheduler.executorDraining(1, true);
    submit(1, reader());
    TaskView task = runningOn(2);
    var cached = new TaskExit.Cached(new CachedPartitionId(DATASET, 0), 1);
    report(task, new TaskExit.Succeeded(1, 0, 0, List.of(cached), null));
    scheduler.executorExited(1, "preempted", false);
    attempts.clear();
  }

  private List<String> stagesRun() {
    while (!running.isEmpty()) {
      succeedAllRunning();
    }
    assertThat(endings).containsEntry(2, SUCCEEDED);
    return attempts.stream()
        .map(attempt -> attempt.stage().parentIds().isEmpty() ? "map" : "result")
        .toList();
  }

  @Test
  void theShuffleIsNotRecomputed() {
    submit(2, reader());
    assertThat(stagesRun()).containsExactly("result");
    assertThat(attempts).flatExtracting(StageAttempt::inputs).isEmpty();
  }

  @Test
  void itIsRecomputedWhenTheCacheTurnsOutToBeEvicted() {
    submit(2, reader());
    report(firstRunning(), new TaskExit.CacheMissed());
    assertThat(stagesRun()).containsExactly("result", "map", "result");
  }

  @Test
  void aShuffleThatIsMissedDespiteAllInputEndsTheJob() {
    submit(2, reader());
    report(firstRunning(), new TaskExit.CacheMissed());
    succeedAllRunning();
    report(firstRunning(), new TaskExit.CacheMissed());
    assertThat(endings.get(2)).contains("must name that RDD in its dependencies");
  }

  @Test
  void itIsRecomputedWhenTheCacheIsDroppedWhileItsReaderWaitsForAnother() {
    submit(2, new Spec(1, List.of(0, 1), false, List.of(), DATASET), stage(1), stage(1));
    scheduler.dag().dropCache(DATASET);
    assertThat(stagesRun()).containsExactly("map", "map", "result");
  }
}
