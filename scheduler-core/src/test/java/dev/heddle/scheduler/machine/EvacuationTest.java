package dev.heddle.scheduler.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.scheduler.model.StageAttempt;
import org.junit.jupiter.api.Test;

class EvacuationTest extends SchedulerFixture {
  /** Leaves the reducers running, and executor 1 draining with its output on the way to 2. */
  private void drainWhileReading() {
    start(3, 1);
    submit(0, stage(4, 0), stage(3));
    succeedAllRunning();
    scheduler.executorDraining(1, true);
    pass(1000);
    assertThat(commands).containsExactly("target 4", "move shuffle 0 from 1 to 2");
    commands.clear();
  }

  private void moved(int target, boolean copied) {
    scheduler.outputMoved(1, target, copied);
    scheduler.step();
  }

  private StageAttempt lastAttempt() {
    return attempts.get(attempts.size() - 1);
  }

  @Test
  void theSourceStaysForThoseWhoAreReadingAndThenGoes() {
    drainWhileReading();
    moved(2, true);
    returnTakenBack();
    succeed(runningOn(1));
    pass(2000);
    assertThat(commands).isEmpty();

    succeedAllRunning();
    succeedAllRunning();
    pass(1000);
    assertThat(commands).contains("release 1");
    submit(1, stage(1, 0), stage(3));
    assertThat(lastAttempt().inputs().get(0).executorIds()).containsExactly(2, 3);
  }

  @Test
  void losingTheSourceAfterTheMoveRecomputesNothing() {
    drainWhileReading();
    moved(2, true);
    scheduler.executorExited(1, "decommissioned", false);
    scheduler.step();
    assertThat(attempts).extracting(attempt -> attempt.stage().id()).containsExactly(0, 1, 1);
    assertThat(lastAttempt().inputs().get(0).executorIds()).containsExactly(2, 3);
  }

  @Test
  void aTargetThatFailsOrIsLostIsReplacedAndItsWordIgnored() {
    drainWhileReading();
    moved(2, false);
    assertThat(commands).containsExactly("move shuffle 0 from 1 to 3");
    addExecutor();
    scheduler.executorExited(3, "crashed", false);
    moved(3, true);
    returnTakenBack();
    succeed(runningOn(1));
    pass(1000);
    assertThat(commands).contains("move shuffle 0 from 1 to 4");
  }
}
