package dev.heddle.bootstrap.settings;

import java.time.Duration;

/** How stored data goes to disks and to other processes. */
public final class TransferSettings {
  public static final Setting<String> CODEC =
      new Setting<>(
          "spark.io.compression.codec",
          SettingType.TEXT,
          "lz4",
          "lz4, snappy or zstd. Any other serves only Spark's libraries, and the engine uses LZ4.");
  public static final Setting<Boolean> COMPRESS_TRANSFERS =
      new Setting<>(
          "spark.shuffle.compress",
          SettingType.BOOLEAN,
          "true",
          "Whether blocks are compressed on their way to another host.");
  public static final Setting<Boolean> COMPRESS_SPILLS =
      new Setting<>(
          "spark.shuffle.spill.compress",
          SettingType.BOOLEAN,
          "true",
          "Whether what goes to the local disks is compressed.");
  public static final Setting<Long> PLAIN_SPILL_BYTES =
      new Setting<>(
          "spark.heddle.spill.compressAfter",
          SettingType.BYTES,
          "1g",
          "How much an executor keeps uncompressed on disks that have room. The operating system's cache takes that much sooner than it could be compressed.");
  public static final Setting<Integer> FETCH_RETRIES =
      new Setting<>(
          "spark.shuffle.io.maxRetries",
          SettingType.COUNT,
          "3",
          "How many times in a row a broken connection to a peer is opened again.");
  public static final Setting<Duration> FETCH_RETRY_WAIT =
      new Setting<>(
          "spark.shuffle.io.retryWait",
          SettingType.SECONDS,
          "5s",
          "The wait before each of those.");
  public static final Setting<Duration> CONNECTION_TIMEOUT =
      new Setting<>(
          "spark.shuffle.io.connectionTimeout",
          SettingType.SECONDS,
          null,
          "After how long a silent connection to a peer, or one whose disk has stalled, counts as broken, and an unused one is closed. Unset or 0, spark.network.timeout.");

  private TransferSettings() {}
}
