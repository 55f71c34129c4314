package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
import static dev.heddle.bootstrap.settings.SettingType.BYTES;
import static dev.heddle.bootstrap.settings.SettingType.COUNT;
import static dev.heddle.bootstrap.settings.SettingType.FRACTION;
import static dev.heddle.bootstrap.settings.SettingType.MILLISECONDS;
import static dev.heddle.bootstrap.settings.SettingType.NUMBER;
import static dev.heddle.bootstrap.settings.SettingType.PORT;
import static dev.heddle.bootstrap.settings.SettingType.POSITIVE;
import static dev.heddle.bootstrap.settings.SettingType.SECONDS;
import static dev.heddle.bootstrap.settings.SettingType.TEXT;
import static dev.heddle.bootstrap.settings.SettingType.oneOf;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Optional;

/** How tasks are placed and retried. */
public final class SchedulerSettings {
  public static final Setting<Integer> TASK_MAX_FAILURES =
      new Setting<>("spark.task.maxFailures", POSITIVE, "4", "Attempts that a task gets on YARN.");
  public static final Setting<Integer> STAGE_CONSECUTIVE_ATTEMPTS =
      new Setting<>(
          "spark.stage.maxConsecutiveAttempts",
          POSITIVE,
          "4",
          "Attempts in a row that a stage gets after fetch failures.");
  public static final Setting<Integer> STAGE_MAX_ATTEMPTS =
      new Setting<>(
          "spark.stage.maxAttempts",
          POSITIVE,
          null,
          "Attempts that a stage gets in all, whatever the causes, if more than those in a row. Unset, no limit.");
  public static final Setting<Duration> BARRIER_TIMEOUT =
      new Setting<>(
          "spark.barrier.sync.timeout",
          SECONDS,
          "365d",
          "How long the first task at a barrier waits for the others.");
  public static final Setting<Duration> BARRIER_CHECK_INTERVAL =
      new Setting<>(
          "spark.scheduler.barrier.maxConcurrentTasksCheck.interval",
          SECONDS,
          "15s",
          "A barrier stage waits for enough executors this long, times maxFailures.");
  public static final Setting<Integer> BARRIER_CHECKS =
      new Setting<>(
          "spark.scheduler.barrier.maxConcurrentTasksCheck.maxFailures",
          POSITIVE,
          "40",
          "How many of those intervals it waits.");
  public static final Setting<Long> MAX_RESULT_SIZE =
      new Setting<>(
          "spark.driver.maxResultSize",
          BYTES,
          "1g",
          "Most bytes of results that one action may bring to the driver; 0 is no limit.");
  public static final Setting<String> MODE =
      new Setting<>(
          "spark.scheduler.mode",
          oneOf("FIFO", "FAIR"),
          "FIFO",
          "Whether concurrent jobs get slots in order, or by the shares of their pools.");
  public static final Setting<String> POOL_FILE =
      new Setting<>(
          "spark.scheduler.allocation.file",
          TEXT,
          null,
          "The XML file that declares FAIR pools. Unset, fairscheduler.xml on the class path.");
  public static final Setting<Duration> LOCALITY_WAIT =
      new Setting<>(
          "spark.locality.wait",
          MILLISECONDS,
          null,
          "How long a slot waits for nearer work at each level. Unset, as long as the remote read"
              + " would take.");
  public static final Setting<Duration> LOCALITY_WAIT_PROCESS =
      new Setting<>(
          "spark.locality.wait.process",
          MILLISECONDS,
          null,
          "The wait for the executor that caches the input.");
  public static final Setting<Duration> LOCALITY_WAIT_NODE =
      new Setting<>(
          "spark.locality.wait.node",
          MILLISECONDS,
          null,
          "The wait for a host that stores the input.");
  public static final Setting<Duration> LOCALITY_WAIT_RACK =
      new Setting<>(
          "spark.locality.wait.rack",
          MILLISECONDS,
          null,
          "The wait for a rack that stores the input.");
  public static final Setting<Boolean> SPECULATION =
      new Setting<>(
          "spark.speculation",
          BOOLEAN,
          "false",
          "Runs a second copy of tasks that are much slower than their peers.");
  public static final Setting<Duration> SPECULATION_INTERVAL =
      new Setting<>(
          "spark.speculation.interval", MILLISECONDS, "100ms", "How often to look for slow tasks.");
  public static final Setting<Double> SPECULATION_QUANTILE =
      new Setting<>(
          "spark.speculation.quantile",
          FRACTION,
          "0.9",
          "Share of a stage that must have succeeded first.");
  public static final Setting<Double> SPECULATION_MULTIPLIER =
      new Setting<>(
          "spark.speculation.multiplier",
          NUMBER,
          "3",
          "How many times the median a task must have run to be slow.");
  public static final Setting<Duration> SPECULATION_MIN_RUNTIME =
      new Setting<>(
          "spark.speculation.minTaskRuntime",
          MILLISECONDS,
          "100ms",
          "No task is slow before it has run this long.");
  public static final Setting<Duration> SPECULATION_THRESHOLD =
      new Setting<>(
          "spark.speculation.task.duration.threshold",
          MILLISECONDS,
          null,
          "In a stage that fits one executor, a task is slow after this long even if no peer has ended.");
  public static final Setting<Duration> REGISTRATION_TIMEOUT =
      new Setting<>(
          "spark.heddle.executor.registrationTimeout",
          SECONDS,
          "10min",
          "How long an executor may take to download its files and reach the driver.");
  public static final Setting<Duration> GC_TIMEOUT =
      new Setting<>(
          "spark.heddle.executor.gcTimeout",
          SECONDS,
          "30s",
          "How long an executor with a full heap may spend 90% of its time collecting garbage. 0 is no limit.");
  public static final Setting<Duration> HEARTBEAT_INTERVAL =
      new Setting<>(
          "spark.executor.heartbeatInterval",
          MILLISECONDS,
          "10s",
          "How often an executor tells the driver that it is alive.");
  public static final Setting<Duration> NETWORK_TIMEOUT =
      new Setting<>(
          "spark.network.timeout",
          SECONDS,
          "120s",
          "Silence after which an executor or the driver is taken for dead.");
  public static final Setting<String> DRIVER_HOST =
      new Setting<>(
          "spark.driver.host",
          TEXT,
          null,
          "Where executors reach the driver. Unset, SPARK_LOCAL_IP or this host's name.");
  public static final Setting<String> DRIVER_BIND_ADDRESS =
      new Setting<>(
          "spark.driver.bindAddress",
          TEXT,
          null,
          "Where the driver listens. Unset, SPARK_LOCAL_IP or every interface.");
  public static final Setting<Integer> DRIVER_PORT =
      new Setting<>(
          "spark.driver.port", PORT, "0", "Where the driver listens; 0 is any free port.");
  public static final Setting<Integer> PORT_RETRIES =
      new Setting<>(
          "spark.port.maxRetries",
          COUNT,
          "16",
          "How many following ports to try when the one asked for is taken.");
  public static final Setting<Integer> BLOCK_PORT =
      new Setting<>(
          "spark.blockManager.port",
          PORT,
          "0",
          "Where executors serve blocks to each other; 0 is any free port.");
  public static final Setting<Duration> PERIODIC_GC =
      new Setting<>(
          "spark.cleaner.periodicGC.interval",
          SECONDS,
          "30min",
          "How often the driver collects garbage, to find shuffles, broadcasts and caches to"
              + " free.");

  private SchedulerSettings() {}

  /** Where executors reach the driver. */
  public static String driverHost(Settings settings) throws IOException {
    Optional<String> given = settings.find(DRIVER_HOST);
    // In cluster mode a configured host is the submitter's, and YARN chose this one.
    if (given.isPresent() && settings.get(ApplicationSettings.DEPLOY_MODE).equals("client")) {
      return given.get();
    }
    Optional<String> bound = driverBinding(settings);
    if (bound.isPresent() && !InetAddress.getByName(bound.get()).isAnyLocalAddress()) {
      return bound.get();
    }
    String node = System.getenv("NM_HOST");
    return node != null ? node : InetAddress.getLocalHost().getCanonicalHostName();
  }

  /** Where the driver listens. Empty for every interface. */
  public static Optional<String> driverBinding(Settings settings) {
    return settings
        .find(DRIVER_BIND_ADDRESS)
        .or(() -> Optional.ofNullable(System.getenv("SPARK_LOCAL_IP")));
  }
}
