package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
import static dev.heddle.bootstrap.settings.SettingType.LIST;
import static dev.heddle.bootstrap.settings.SettingType.POSITIVE;
import static dev.heddle.bootstrap.settings.SettingType.TEXT;

import java.util.List;

/** What changes the behaviour of Spark's API. */
public final class ApiSettings {
  public static final Setting<List<String>> LISTENERS =
      new Setting<>(
          "spark.extraListeners",
          LIST,
          "",
          "SparkListener classes, each with a constructor that takes a SparkConf or nothing.");
  public static final Setting<String> CHECKPOINT_DIRECTORY =
      new Setting<>(
          "spark.checkpoint.dir",
          TEXT,
          null,
          "Where checkpoints go, unless the program calls setCheckpointDir.");
  public static final Setting<Boolean> VALIDATE_OUTPUT =
      new Setting<>(
          "spark.hadoop.validateOutputSpecs",
          BOOLEAN,
          "true",
          "Whether saving refuses a directory that exists.");
  public static final Setting<Integer> TAKE_PARTITIONS =
      new Setting<>(
          "spark.rdd.limit.initialNumPartitions",
          POSITIVE,
          "1",
          "Partitions that take reads first.");
  public static final Setting<Integer> TAKE_GROWTH =
      new Setting<>(
          "spark.rdd.limit.scaleUpFactor",
          POSITIVE,
          "4",
          "How many times as many partitions take may read next, and at least 2.");
  public static final Setting<Boolean> CLEAN_CHECKPOINTS =
      new Setting<>(
          "spark.cleaner.referenceTracking.cleanCheckpoints",
          BOOLEAN,
          "false",
          "Whether a checkpoint's files are deleted once its RDD has been garbage-collected.");

  private ApiSettings() {}
}
