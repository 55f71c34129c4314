package dev.heddle.master.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExecutorFailuresTest {
  private static final NodeId HEALTHY = NodeId.newInstance("healthy", 1);
  private static final NodeId SILENT = NodeId.newInstance("silent", 1);

  private final ExecutorFailures failures = new ExecutorFailures(new Settings(Map.of()));

  @ParameterizedTest
  @CsvSource({
    "executor.instances=1, 1, 3",
    "executor.instances=10, 1, 20",
    "executor.maxNumFailures=5, 50, 5",
    "dynamicAllocation.enabled=true, 1, 3",
    "dynamicAllocation.enabled=true, 50, 100",
    "dynamicAllocation.enabled=true dynamicAllocation.maxExecutors=80, 1, 160"
  })
  void theLimitFollowsTheSizeOfTheApplication(String assignments, int mostAlive, int limit) {
    Map<String, String> values = new HashMap<>();
    for (String assignment : assignments.split(" ")) {
      values.put("spark." + assignment.split("=")[0], assignment.split("=")[1]);
    }
    ExecutorFailures counted = new ExecutorFailures(new Settings(values));
    counted.granted(mostAlive, mostAlive);
    counted.granted(mostAlive + 1, 1);
    for (int failure = 1; failure <= limit; failure++) {
      assertThat(counted.add(0)).isEqualTo(failure == limit);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "spark.yarn.executor.failuresValidityInterval, 10s, 4",
    "spark.executor.failuresValidityInterval, 10s, 4",
    "spark.executor.failuresValidityInterval, 0, 2",
    "spark.yarn.executor.failuresValidityInterval, -1, 2"
  })
  void oldFailuresStopCounting(String key, String interval, int tolerated) {
    ExecutorFailures failures = new ExecutorFailures(new Settings(Map.of(key, interval)));

    assertThat(
            LongStream.of(0, 6, 12, 18, 19)
                .takeWhile(second -> !failures.add(second * 1_000_000_000L)))
        .hasSize(tolerated);
  }

  @Test
  void aNodeIsTakenForDeadUntilYarnGrantsOnItAgain() {
    failures.granted(3, 3);
    failures.reached(HEALTHY);
    assertThat(failures.hasDied(SILENT, 2)).isTrue();
    failures.granted(4, 3);
    assertThat(failures.hasDied(SILENT, 3)).isTrue();
    assertThat(failures.hasDied(SILENT, 4)).isFalse();
    failures.reached(SILENT);
    failures.granted(5, 3);
    assertThat(failures.hasDied(SILENT, 5)).isTrue();
  }

  @Test
  void whileNoNodeAnswersTheFaultIsThisHosts() {
    failures.granted(1, 1);
    assertThat(failures.hasDied(SILENT, 1)).isFalse();
  }
}
