package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
import static dev.heddle.bootstrap.settings.SettingType.MILLISECONDS;
import static dev.heddle.bootstrap.settings.SettingType.POSITIVE;

import java.time.Duration;

/** When failures rule out an executor or a host. */
public final class ExclusionSettings {
  public static final Setting<Boolean> ENABLED =
      new Setting<>(
          "spark.excludeOnFailure.enabled",
          BOOLEAN,
          "false",
          "Keeps tasks away from executors and hosts on which tasks fail.");
  public static final Setting<Integer> TASK_PER_EXECUTOR =
      new Setting<>(
          "spark.excludeOnFailure.task.maxTaskAttemptsPerExecutor",
          POSITIVE,
          "1",
          "Failures of one task that exclude an executor for that task.");
  public static final Setting<Integer> TASK_PER_NODE =
      new Setting<>(
          "spark.excludeOnFailure.task.maxTaskAttemptsPerNode",
          POSITIVE,
          "2",
          "Failures of one task that exclude a host for that task.");
  public static final Setting<Integer> STAGE_PER_EXECUTOR =
      new Setting<>(
          "spark.excludeOnFailure.stage.maxFailedTasksPerExecutor",
          POSITIVE,
          "2",
          "Failed tasks that exclude an executor for a stage.");
  public static final Setting<Integer> STAGE_PER_NODE =
      new Setting<>(
          "spark.excludeOnFailure.stage.maxFailedExecutorsPerNode",
          POSITIVE,
          "2",
          "Excluded executors that exclude their host for a stage.");
  public static final Setting<Integer> APPLICATION_PER_EXECUTOR =
      new Setting<>(
          "spark.excludeOnFailure.application.maxFailedTasksPerExecutor",
          POSITIVE,
          "2",
          "Failed tasks, in stages that succeeded, that exclude an executor for all stages.");
  public static final Setting<Integer> APPLICATION_PER_NODE =
      new Setting<>(
          "spark.excludeOnFailure.application.maxFailedExecutorsPerNode",
          POSITIVE,
          "2",
          "Excluded executors that exclude their host for all stages.");
  public static final Setting<Duration> TIMEOUT =
      new Setting<>(
          "spark.excludeOnFailure.timeout",
          MILLISECONDS,
          "1h",
          "How long a failure counts towards exclusion for all stages.");

  private ExclusionSettings() {}
}
