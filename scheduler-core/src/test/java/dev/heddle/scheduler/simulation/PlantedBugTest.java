package dev.heddle.scheduler.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.scheduler.machine.Scheduler;
import dev.heddle.scheduler.simulation.Invariants.Promise;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compiles one of the scheduler's classes with a bug in it, and runs the simulation on that. */
class PlantedBugTest {
  enum Bug {
    CHANGED_OUTPUT_IS_OVERLOOKED(
        "dag/MapOutputTable",
        "checksums[partition] ^ checksum",
        "0",
        Promise.NO_RESULT_FROM_SUPERSEDED_INPUT),
    ROLLBACK_DOES_NOT_WAIT_FOR_OLD_READERS(
        "dag/ShuffleMapStage",
        "OutputPhase.FENCED && readers.isEmpty()",
        "OutputPhase.FENCED",
        Promise.NO_RESULT_FROM_SUPERSEDED_INPUT),
    A_MAP_STAGES_PINS_ARE_NOT_HELD(
        "dag/PinCheck", "unvisited.add(parent);", "", Promise.A_PINNED_DATASET_NEVER_CHANGES),
    A_QUEUED_TASK_STARTS_AT_ONCE(
        "task/Assignments",
        "slots.free() > 0",
        "slots.free() >= 0",
        Promise.NO_SLOT_OVERSUBSCRIBED),
    A_BARRIER_STAGE_IS_OFFERED_SINGLE_SLOTS(
        "task/TaskScheduler", "set.isBarrier() ? null :", "", Promise.BARRIERS_ALL_OR_NONE),
    QUEUED_TASKS_STAY_BEHIND_STRAGGLERS(
        "task/TaskScheduler",
        "queueAhead.watchIdleSlots();",
        "",
        Promise.NO_IDLE_SLOT_BESIDE_A_RUNNABLE_TASK),
    LOST_OUTPUT_OF_A_RUNNING_STAGE_IS_NOT_REDONE(
        "dag/Recovery", "lost.stream().forEach(run.tasks::reopen);", "", Promise.EVERY_JOB_ENDS);

    final String file;
    final String right;
    final String wrong;
    final Promise broken;

    Bug(String file, String right, String wrong, Promise broken) {
      this.file = file;
      this.right = right;
      this.wrong = wrong;
      this.broken = broken;
    }
  }

  @TempDir Path mutant;

  @ParameterizedTest
  @EnumSource
  void theSimulationCatches(Bug bug) throws Exception {
    compile(bug);
    URL[] classPath = {mutant.toUri().toURL(), origin(Scheduler.class), origin(Simulation.class)};
    try (URLClassLoader loader =
        new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader())) {
      Method runSeeds =
          loader
              .loadClass(Simulation.class.getName())
              .getDeclaredMethod("runSeeds", long.class, long.class);
      runSeeds.setAccessible(true);
      assertThatThrownBy(() -> runSeeds.invoke(null, 0, SimulationTest.SEEDS))
          .hasRootCauseMessage(bug.broken.name());
    }
  }

  private void compile(Bug bug) throws IOException {
    Path original = Path.of("src/main/java/dev/heddle/scheduler", bug.file + ".java");
    String source = Files.readString(original);
    assertThat(source).containsOnlyOnce(bug.right);
    Path copy =
        Files.writeString(
            mutant.resolve(original.getFileName()), source.replace(bug.right, bug.wrong));
    String[] arguments = {"-proc:none", "-d", mutant.toString(), copy.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }

  private static URL origin(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }
}
