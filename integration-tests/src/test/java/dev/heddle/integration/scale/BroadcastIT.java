package dev.heddle.integration.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Submit;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the driver sends for a large broadcast to real executors. Prints what it measures. */
@Tag("slow")
class BroadcastIT {
  private static Figures run(int executors, int megabytes, String what) {
    List<String> printed =
        Submit.client()
            .flags("--num-executors", executors, "--executor-cores", 1)
            .flags("--executor-memory", "640m", "--driver-memory", "1g")
            .conf("spark.task.maxFailures", 1)
            .run(BroadcastProgram.class, Integer.toString(megabytes), what)
            .succeeded();
    Figures figures = Figures.parse(printed);
    System.out.println(what + ": " + figures);
    assertThat(figures.get("executors with the right bytes")).isEqualTo(executors);
    return figures;
  }

  @Test
  void theDriverSendsUnderThreeCopiesOfABroadcastToSixteenExecutors() {
    Figures figures = run(16, 200, "broadcast");
    assertThat(figures.get("copies sent")).isBetween(1.0, 2.99);
    assertThat(figures.get("copies kept")).isEqualTo(16);
    assertThat(figures.get("copies kept after unpersist")).isZero();
    assertThat(figures.get("copies kept after destroy")).isZero();
  }

  @Test
  void theSameHoldsForAnAddedFile() {
    assertThat(run(6, 50, "file").get("copies sent")).isBetween(1.0, 2.99);
  }

  @Test
  void twoExecutorsFetchFromTheDriverAndKeepNothing() {
    assertThat(run(2, 50, "broadcast").get("copies kept")).isZero();
  }

  @Test
  void aSourceThatIsFrozenFailsNoTask() {
    assertThat(run(4, 50, "frozen").get("copies sent")).isBetween(2.0, 2.99);
  }
}
