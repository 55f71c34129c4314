package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
import static dev.heddle.bootstrap.settings.SettingType.COUNT;
import static dev.heddle.bootstrap.settings.SettingType.FRACTION;
import static dev.heddle.bootstrap.settings.SettingType.MILLISECONDS;
import static dev.heddle.bootstrap.settings.SettingType.POSITIVE;
import static dev.heddle.bootstrap.settings.SettingType.SECONDS;

import java.time.Duration;

/** How the number of executors follows the backlog of tasks. */
public final class DynamicAllocationSettings {
  public static final Setting<Boolean> ENABLED =
      new Setting<>(
          "spark.dynamicAllocation.enabled",
          BOOLEAN,
          "false",
          "Adds executors while tasks wait, and releases idle ones.");
  public static final Setting<Integer> MIN_EXECUTORS =
      new Setting<>(
          "spark.dynamicAllocation.minExecutors", COUNT, "0", "The fewest executors to keep.");
  public static final Setting<Integer> MAX_EXECUTORS =
      new Setting<>(
          "spark.dynamicAllocation.maxExecutors",
          POSITIVE,
          null,
          "The most executors to ask for. Unset, no limit.");
  public static final Setting<Integer> INITIAL_EXECUTORS =
      new Setting<>(
          "spark.dynamicAllocation.initialExecutors",
          COUNT,
          "0",
          "Executors to start with, if above the minimum and spark.executor.instances.");
  public static final Setting<Double> RATIO =
      new Setting<>(
          "spark.dynamicAllocation.executorAllocationRatio",
          FRACTION,
          "1",
          "Slots to ask for, as a share of the tasks that wait or run.");
  public static final Setting<Duration> BACKLOG_TIMEOUT =
      new Setting<>(
          "spark.dynamicAllocation.schedulerBacklogTimeout",
          SECONDS,
          "1s",
          "How long tasks wait before the first request for more executors.");
  public static final Setting<Duration> SUSTAINED_BACKLOG_TIMEOUT =
      new Setting<>(
          "spark.dynamicAllocation.sustainedSchedulerBacklogTimeout",
          SECONDS,
          null,
          "How long they wait before each further request. Unset, as long as before the first.");
  public static final Setting<Duration> IDLE_TIMEOUT =
      new Setting<>(
          "spark.dynamicAllocation.executorIdleTimeout",
          SECONDS,
          "60s",
          "Idle time after which an executor without referenced shuffle output is released.");
  public static final Setting<Duration> CACHED_IDLE_TIMEOUT =
      new Setting<>(
          "spark.dynamicAllocation.cachedExecutorIdleTimeout",
          SECONDS,
          null,
          "The same for an executor with cached data. Unset, it is kept.");
  public static final Setting<Duration> SHUFFLE_IDLE_TIMEOUT =
      new Setting<>(
          "spark.dynamicAllocation.shuffleTracking.timeout",
          MILLISECONDS,
          null,
          "The same for one with referenced shuffle output that no running job uses. Unset, it is kept.");

  private DynamicAllocationSettings() {}
}
