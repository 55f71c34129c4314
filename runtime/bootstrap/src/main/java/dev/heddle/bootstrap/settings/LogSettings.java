package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
import static dev.heddle.bootstrap.settings.SettingType.BYTES;
import static dev.heddle.bootstrap.settings.SettingType.oneOf;

import java.time.Duration;

/** What is logged, and how much of it is kept. */
public final class LogSettings {
  public static final Setting<String> LEVEL =
      new Setting<>(
          "spark.log.level",
          oneOf("ALL", "TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL", "OFF"),
          null,
          "The driver's log level, as setLogLevel sets it.");
  public static final Setting<String> ROLLING_STRATEGY =
      new Setting<>(
          "spark.executor.logs.rolling.strategy",
          oneOf("size", "time"),
          null,
          "Rolls the stdout and stderr files of executors by size or by time.");
  public static final Setting<Long> ROLLING_SIZE =
      new Setting<>(
          "spark.executor.logs.rolling.maxSize",
          BYTES,
          "1m",
          "The size at which a file is rolled.");
  public static final Setting<Duration> ROLLING_INTERVAL =
      new Setting<>(
          "spark.executor.logs.rolling.time.interval",
          new SettingType<>(
              "daily, hourly, minutely or a time (bare: seconds)", LogSettings::interval),
          "daily",
          "The time after which a file is rolled.");
  public static final Setting<Integer> ROLLING_RETAINED =
      new Setting<>(
          "spark.executor.logs.rolling.maxRetainedFiles",
          SettingType.wholeNumber(-1, Integer.MAX_VALUE),
          "-1",
          "Rolled files to keep of each stream; -1 keeps all.");
  public static final Setting<Boolean> ROLLING_COMPRESSION =
      new Setting<>(
          "spark.executor.logs.rolling.enableCompression",
          BOOLEAN,
          "false",
          "Whether rolled files are compressed with gzip.");

  private LogSettings() {}

  private static Duration interval(String text) {
    return switch (text.strip()) {
      case "daily" -> Duration.ofDays(1);
      case "hourly" -> Duration.ofHours(1);
      case "minutely" -> Duration.ofMinutes(1);
      default -> SettingType.SECONDS.parser().apply(text);
    };
  }
}
