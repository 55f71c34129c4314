package dev.heddle.driver.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.scheduler.model.SchedulerConfig;
import dev.heddle.scheduler.model.SchedulerConfig.DynamicAllocation;
import dev.heddle.scheduler.model.SchedulerConfig.LocalityWaits;
import dev.heddle.scheduler.model.SchedulerConfig.Pool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchedulerConfigsTest {
  @TempDir Path directory;

  private SchedulerConfig read(String... assignments) {
    Map<String, String> values = new HashMap<>();
    for (String assignment : assignments) {
      values.put("spark." + assignment.split("=")[0], assignment.split("=")[1]);
    }
    return new SchedulerConfigs(
            new Settings(values), getClass().getClassLoader(), Configuration::new)
        .distributed();
  }

  private Map<String, Pool> pools(String xml) throws IOException {
    Path file = Files.writeString(directory.resolve("pools.xml"), xml);
    return read("scheduler.mode=FAIR", "scheduler.allocation.file=" + file).fairPools();
  }

  @Test
  void readsPoolsAsAnEditorSavesThem() throws IOException {
    String xml =
        "\uFEFF<?xml version=\"1.0\"?>\r\n<allocations>\r\n"
            + "<pool name=\"day\"><weight> 3\r\n</weight><schedulingMode>FAIR</schedulingMode></pool>"
            + "<pool name=\"night\"><minShare>2</minShare></pool>\r\n</allocations>\r\n";
    assertThat(pools(xml))
        .isEqualTo(Map.of("day", new Pool(3, 0, true), "night", new Pool(1, 2, false)));
  }

  @Test
  void namesThePoolAndTheFileOfABadValue() {
    assertThatThrownBy(() -> pools("<a><pool name='day'><weight>0</weight></pool></a>"))
        .hasMessageContainingAll("weight of pool 'day'", "pools.xml");
    assertThatThrownBy(() -> pools("<a>")).hasMessageContaining("Cannot read the pools in");
  }

  @Test
  void oneLocalityWaitSwitchesToFixedWaitsAtEveryLevel() {
    assertThat(read().localityWaits()).isNull();
    assertThat(read("locality.wait.node=0").localityWaits())
        .isEqualTo(new LocalityWaits(3_000_000_000L, 0, 3_000_000_000L));
  }

  @Test
  void someLimitsFollowOthers() {
    assertThat(read().maxStageAttempts()).isEqualTo(Integer.MAX_VALUE);
    assertThat(read("stage.maxAttempts=2").maxStageAttempts()).isEqualTo(4);
    assertThat(read().barrierPatience()).isEqualTo(600_000_000_000L);
    DynamicAllocation dynamic =
        read(
                "dynamicAllocation.enabled=true",
                "dynamicAllocation.schedulerBacklogTimeout=3",
                "dynamicAllocation.shuffleTracking.timeout=7")
            .dynamicAllocation();
    assertThat(dynamic.sustainedBacklogTimeout()).isEqualTo(3_000_000_000L);
    assertThat(dynamic.shuffleIdleTimeout()).isEqualTo(7_000_000);
  }

  @ParameterizedTest
  @CsvSource({
    "task.cpus=2, spark.task.cpus is 2",
    "network.timeout=5s, less than spark.network.timeout",
    "dynamicAllocation.enabled=true dynamicAllocation.maxExecutors=2 executor.instances=3, asks for 3"
  })
  void refusesSettingsUnderWhichJobsWouldHang(String assignments, String message) {
    assertThatThrownBy(() -> read(assignments.split(" ")))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageContaining(message);
  }
}
