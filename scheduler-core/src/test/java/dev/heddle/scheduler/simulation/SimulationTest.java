package dev.heddle.scheduler.simulation;

import org.junit.jupiter.api.Test;

/** Replay a failure with {@code -Dsimulation.first=SEED -Dsimulation.seeds=1}. */
class SimulationTest {
  static final long SEEDS = 2000;

  @Test
  void keepsEveryPromiseUnderRandomFaults() {
    Simulation.runSeeds(
        Long.getLong("simulation.first", 0), Long.getLong("simulation.seeds", SEEDS));
  }
}
