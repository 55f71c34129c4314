package dev.heddle.scheduler.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Large clusters, with a scheduling step after every single report. Prints what it measures. */
@Tag("slow")
class ScaleTest extends SchedulerFixture {
  private static final TaskExit SUCCESS =
      new TaskExit.Succeeded(millis(1000), 0, 0, List.of(), null);

  @Test
  void schedulesAMillionTasksOnFiveThousandExecutors() {
    start(5000, 4);
    long start = System.nanoTime();
    submit(0, stage(1_000_000));
    finishTasks(1_000_000);
    System.out.printf("%.0f tasks a second%n", 1e15 / (System.nanoTime() - start));
    assertThat(endings).containsEntry(0, SUCCEEDED);
  }

  @Test
  void tracksAHundredThousandMapsForTenThousandReducers() {
    start(5000, 4);
    submit(0, stage(10_000, 0), stage(100_000));
    finishTasks(100_000);
    assertThat(running).hasSize(10_000);
    System.gc();
    long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    System.out.printf("%d MB of heap%n", used >> 20);
    assertThat(used).isLessThan(1 << 30);
  }

  private void finishTasks(int count) {
    for (int finished = 0; finished < count; finished++) {
      TaskView task = firstRunning();
      report(task, SUCCESS);
    }
  }
}
