package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BYTES;
import static dev.heddle.bootstrap.settings.SettingType.POSITIVE;

/** How tasks are placed and retried. */
public final class SchedulerSettings {
  public static final Setting<Integer> TASK_MAX_FAILURES =
      new Setting<>("spark.task.maxFailures", POSITIVE, "4", "Attempts that a task gets on YARN.");
  public static final Setting<Integer> STAGE_MAX_ATTEMPTS =
      new Setting<>(
          "spark.stage.maxConsecutiveAttempts",
          POSITIVE,
          "4",
          "Attempts in a row that a stage gets after fetch failures.");
  public static final Setting<Long> MAX_RESULT_SIZE =
      new Setting<>(
          "spark.driver.maxResultSize",
          BYTES,
          "1g",
          "Most bytes of results that one action may bring to the driver; 0 is no limit.");

  private SchedulerSettings() {}
}
