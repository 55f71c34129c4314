package dev.heddle.scheduler.simulation;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.scheduler.simulation.Invariants.Promise;
import dev.heddle.scheduler.simulation.Simulation.Bug;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replay a failure with {@code -Dsimulation.first=SEED -Dsimulation.seeds=1}. */
class SimulationTest {
  private static final int DEFAULT_SEEDS = 2000;

  @Test
  void keepsEveryPromiseUnderRandomFaults() {
    run(
        Long.getLong("simulation.first", 0),
        Long.getLong("simulation.seeds", DEFAULT_SEEDS),
        Bug.NONE);
  }

  @ParameterizedTest
  @CsvSource({
    "CHECKSUMS_ALL_EQUAL, NO_RESULT_FROM_SUPERSEDED_INPUT",
    "CACHES_NEVER_DROPPED, NO_RESULT_FROM_SUPERSEDED_INPUT",
    "TASKS_NEVER_TAKEN_BACK, NO_IDLE_SLOT_BESIDE_A_RUNNABLE_TASK"
  })
  void catchesAPlantedBug(Bug bug, Promise broken) {
    assertThatThrownBy(() -> run(0, DEFAULT_SEEDS, bug)).hasRootCauseMessage(broken.name());
  }

  private static void run(long first, long count, Bug bug) {
    for (long seed = first; seed < first + count; seed++) {
      try {
        new Simulation(seed, bug).run();
      } catch (RuntimeException | AssertionError failure) {
        throw new AssertionError("Seed " + seed + " fails: " + failure, failure);
      }
    }
  }
}
