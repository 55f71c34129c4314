package dev.heddle.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.scheduler.model.SchedulerConfig.DynamicAllocation;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Three initial executors of four cores, which may idle for three units of time. */
class ParallelismTest {
  private static List<Integer> coresWith(int... registeredAtEachTime) {
    Parallelism parallelism =
        Parallelism.onCluster(3, 4, new DynamicAllocation(0, 10, 1, 1, 1, 3, 3, 3));
    List<Integer> cores = new ArrayList<>();
    for (int time = 0; time < registeredAtEachTime.length; time++) {
      parallelism.observe(registeredAtEachTime[time], time);
      parallelism.requested(100);
      cores.add(parallelism.cores());
    }
    return cores;
  }

  @Test
  void itFollowsTheExecutorsOnceTheInitialOnesHaveCome() {
    assertThat(coresWith(0, 1, 3, 1, 5, 0)).containsExactly(12, 12, 12, 4, 20, 2);
  }

  @Test
  void initialExecutorsThatNeverComeCountForOneIdleTimeout() {
    assertThat(coresWith(0, 0, 1, 1, 1, 1)).containsExactly(12, 12, 12, 12, 12, 4);
  }
}
