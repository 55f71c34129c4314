package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
import static dev.heddle.bootstrap.settings.SettingType.BYTES;
import static dev.heddle.bootstrap.settings.SettingType.POSITIVE;
import static dev.heddle.bootstrap.settings.SettingType.TEXT;

/** Which files are read, and how they are split. A session's reader has settings of its own. */
public final class FileSettings {
  public static final Setting<Boolean> IGNORE_CORRUPT =
      new Setting<>(
          "spark.files.ignoreCorruptFiles",
          BOOLEAN,
          "false",
          "Whether a damaged file gives the records before the damage, and no failure.");
  public static final Setting<Boolean> IGNORE_MISSING =
      new Setting<>(
          "spark.files.ignoreMissingFiles",
          BOOLEAN,
          "false",
          "Whether a file that has gone is skipped. As on Spark, one absent path empties its whole"
              + " input.");
  public static final Setting<Boolean> IGNORE_EMPTY_SPLITS =
      new Setting<>(
          "spark.hadoopRDD.ignoreEmptySplits",
          BOOLEAN,
          "true",
          "Whether splits of length 0 are left out. Formats that read databases need false.");
  public static final Setting<Long> PARTITION_BYTES =
      new Setting<>(
          "spark.files.maxPartitionBytes",
          BYTES,
          "128m",
          "The size at which binaryFiles starts another partition.");
  public static final Setting<Long> OPENING_BYTES =
      new Setting<>(
          "spark.files.openCostInBytes",
          BYTES,
          "4m",
          "What each of its files weighs beyond its length.");
  public static final Setting<Integer> BUFFER_BYTES =
      new Setting<>("spark.buffer.size", POSITIVE, "65536", "Sets Hadoop's io.file.buffer.size.");
  public static final Setting<String> HIVE =
      new Setting<>("spark.hive.*", TEXT, null, "Sets hive.* in the Hadoop configuration.");
  public static final Setting<Boolean> SESSION_IGNORE_CORRUPT =
      new Setting<>(
          "spark.sql.files.ignoreCorruptFiles",
          BOOLEAN,
          "false",
          "As spark.files.ignoreCorruptFiles, for SparkSession's reader, like all the keys below.");
  public static final Setting<Boolean> SESSION_IGNORE_MISSING =
      new Setting<>(
          "spark.sql.files.ignoreMissingFiles",
          BOOLEAN,
          "false",
          "Whether a file that has gone since it was listed is skipped.");
  public static final Setting<Boolean> SESSION_IGNORE_STRAY_FOLDERS =
      new Setting<>(
          "spark.sql.files.ignoreInvalidPartitionPaths",
          BOOLEAN,
          "false",
          "Whether other folders beside those named column=value are skipped, and not refused.");
  public static final Setting<Long> SESSION_PARTITION_BYTES =
      new Setting<>(
          "spark.sql.files.maxPartitionBytes", BYTES, "128m", "The most bytes in a partition.");
  public static final Setting<Long> SESSION_OPENING_BYTES =
      new Setting<>(
          "spark.sql.files.openCostInBytes", BYTES, "4m", "What a file weighs beyond its length.");
  public static final Setting<Integer> SESSION_FEWEST_PARTITIONS =
      new Setting<>(
          "spark.sql.files.minPartitionNum",
          POSITIVE,
          null,
          "About how many partitions to make at least. Unset, the next key decides.");
  public static final Setting<Integer> SESSION_PARALLELISM =
      new Setting<>(
          "spark.sql.leafNodeDefaultParallelism",
          POSITIVE,
          null,
          "The same. Unset, the default parallelism.");
  public static final Setting<Integer> SESSION_MOST_PARTITIONS =
      new Setting<>(
          "spark.sql.files.maxPartitionNum",
          POSITIVE,
          null,
          "About how many partitions to make at most.");

  private FileSettings() {}
}
