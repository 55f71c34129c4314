package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
import static dev.heddle.bootstrap.settings.SettingType.COUNT;
import static dev.heddle.bootstrap.settings.SettingType.LIST;
import static dev.heddle.bootstrap.settings.SettingType.MILLISECONDS;
import static dev.heddle.bootstrap.settings.SettingType.MILLISECONDS_OR_NONE;
import static dev.heddle.bootstrap.settings.SettingType.POSITIVE;
import static dev.heddle.bootstrap.settings.SettingType.TEXT;

import java.time.Duration;
import java.util.List;

/** How the application is submitted to YARN. */
public final class YarnSettings {
  public static final Setting<String> QUEUE =
      new Setting<>("spark.yarn.queue", TEXT, "default", "The queue to submit to.");
  public static final Setting<List<String>> TAGS =
      new Setting<>("spark.yarn.tags", LIST, "", "Tags for the application, beside heddle.");
  public static final Setting<Integer> PRIORITY =
      new Setting<>("spark.yarn.priority", COUNT, null, "The application's priority in its queue.");
  public static final Setting<String> STAGING_DIRECTORY =
      new Setting<>(
          "spark.yarn.stagingDir",
          TEXT,
          null,
          "Where files are staged and the runtime is cached. Unset, the user's home in the default"
              + " file system.");
  public static final Setting<Integer> MAX_ATTEMPTS =
      new Setting<>(
          "spark.yarn.maxAppAttempts",
          POSITIVE,
          null,
          "Attempts for a lost driver in cluster mode. Unset, the cluster's limit.");
  public static final Setting<Duration> FAILURE_WINDOW =
      new Setting<>(
          "spark.yarn.am.attemptFailuresValidityInterval",
          MILLISECONDS_OR_NONE,
          null,
          "Lost drivers from longer ago than this do not count against the attempts.");
  public static final Setting<String> MASTER_LABEL =
      new Setting<>(
          "spark.yarn.am.nodeLabelExpression",
          TEXT,
          null,
          "The node label for the ApplicationMaster's container.");
  public static final Setting<String> EXECUTOR_LABEL =
      new Setting<>(
          "spark.yarn.executor.nodeLabelExpression", TEXT, null, "The node label for executors.");
  public static final Setting<Boolean> UNMANAGED =
      new Setting<>(
          "spark.yarn.unmanagedAM.enabled",
          BOOLEAN,
          "true",
          "In client mode, false allocates from a container, for a machine that cannot reach the"
              + " nodes. Under Kerberos that is always so.");
  public static final Setting<Long> MASTER_MEMORY =
      new Setting<>("spark.yarn.am.memory", SettingType.HEAP, "512m", "Heap of that container.");
  public static final Setting<List<String>> MASTER_OPTIONS =
      new Setting<>(
          "spark.yarn.am.extraJavaOptions",
          SettingType.WORDS,
          "",
          "JVM options for that container.");
  public static final Setting<Boolean> WAIT_FOR_COMPLETION =
      new Setting<>(
          "spark.yarn.submit.waitAppCompletion",
          BOOLEAN,
          "true",
          "Whether spark-submit follows a cluster-mode application to its end.");
  public static final Setting<Integer> MAX_EXECUTOR_FAILURES =
      new Setting<>(
          "spark.executor.maxNumFailures",
          POSITIVE,
          null,
          "Executor failures that fail the application. Unset, twice the executors, and at least"
              + " 3. Under dynamic allocation, twice maxExecutors, or twice the most that have run at once.");
  public static final Setting<Duration> HEARTBEAT_INTERVAL =
      new Setting<>(
          "spark.yarn.scheduler.heartbeat.interval-ms",
          MILLISECONDS,
          "1s",
          "Time between calls to the ResourceManager while no container is awaited.");
  public static final Setting<Integer> MAX_FAILED_HEARTBEATS =
      new Setting<>(
          "spark.yarn.scheduler.reporterThread.maxFailures",
          POSITIVE,
          "5",
          "Failed calls to the ResourceManager in a row that fail the application.");
  public static final Setting<List<String>> JARS =
      new Setting<>("spark.yarn.dist.jars", LIST, "", "Added to spark.jars.");
  public static final Setting<List<String>> FILES =
      new Setting<>("spark.yarn.dist.files", LIST, "", "Added to spark.files.");
  public static final Setting<List<String>> ARCHIVES =
      new Setting<>("spark.yarn.dist.archives", LIST, "", "Added to spark.archives.");
  public static final Setting<Duration> EXECUTOR_FAILURE_LIFE =
      new Setting<>(
          "spark.executor.failuresValidityInterval",
          MILLISECONDS_OR_NONE,
          null,
          "Executor failures from longer ago than this do not count. Unset, 0 or -1, all do.");
  public static final Setting<List<String>> EXCLUDED_NODES =
      new Setting<>("spark.yarn.exclude.nodes", LIST, "", "Hosts on which to start no executor.");
  public static final Setting<Boolean> AVOID_FAILED_LAUNCHES =
      new Setting<>(
          "spark.yarn.executor.launch.excludeOnFailure.enabled",
          BOOLEAN,
          "true",
          "Avoids a host on which an executor did not start, for spark.excludeOnFailure.timeout.");
  public static final Setting<Boolean> CLUSTER_CLASS_PATH =
      new Setting<>(
          "spark.yarn.populateHadoopClasspath",
          BOOLEAN,
          null,
          "Ends containers' class paths with yarn.application.classpath and mapreduce.application.classpath. By default, only with the libraries of a Spark home that has no Hadoop.");
  public static final Setting<String> GATEWAY_PATH =
      new Setting<>(
          "spark.yarn.config.gatewayPath",
          TEXT,
          null,
          "A directory of this machine that is elsewhere on the nodes.");
  public static final Setting<String> REPLACEMENT_PATH =
      new Setting<>(
          "spark.yarn.config.replacementPath",
          TEXT,
          null,
          "What replaces it in containers' class paths, library paths and local: URLs.");

  private YarnSettings() {}
}
