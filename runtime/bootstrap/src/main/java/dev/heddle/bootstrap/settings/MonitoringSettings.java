package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
import static dev.heddle.bootstrap.settings.SettingType.LIST;
import static dev.heddle.bootstrap.settings.SettingType.PORT;
import static dev.heddle.bootstrap.settings.SettingType.TEXT;

import java.util.List;

/** What an application shows of itself: in the terminal, in the browser and afterwards. */
public final class MonitoringSettings {
  public static final Setting<Boolean> PROGRESS =
      new Setting<>(
          "spark.ui.showConsoleProgress",
          BOOLEAN,
          "true",
          "Whether running stages show their progress on standard error.");
  public static final Setting<Boolean> UI =
      new Setting<>("spark.ui.enabled", BOOLEAN, "true", "Whether the driver serves the UI.");
  public static final Setting<Integer> UI_PORT =
      new Setting<>(
          "spark.ui.port",
          PORT,
          "4040",
          "The first port that the UI tries. 0, and cluster mode unless this is set, takes any.");
  public static final Setting<List<String>> VIEWERS =
      new Setting<>(
          "spark.ui.view.acls",
          LIST,
          "",
          "Who, besides the owner, may see the UI through YARN's proxy. * is everyone.");
  public static final Setting<String> REPORT =
      new Setting<>(
          "spark.heddle.report",
          TEXT,
          null,
          "Leaves the UI behind as one HTML file, also when the job fails.");
  public static final Setting<Boolean> EVENT_LOG =
      new Setting<>(
          "spark.eventLog.enabled",
          BOOLEAN,
          "false",
          "Whether to write an event log for Spark's History Server.");
  public static final Setting<String> EVENT_LOG_DIRECTORY =
      new Setting<>(
          "spark.eventLog.dir",
          TEXT,
          "/tmp/spark-events",
          "An existing directory for event logs. Local unless it has a scheme.");
  public static final Setting<Boolean> EVENT_LOG_COMPRESSION =
      new Setting<>(
          "spark.eventLog.compress",
          BOOLEAN,
          "true",
          "Whether the event log is compressed, with LZ4.");

  public static final Setting<String> HISTORY_SERVER =
      new Setting<>(
          "spark.yarn.historyServer.address",
          TEXT,
          null,
          "Where YARN's link to a finished application leads. ${hadoopconf-KEY} is that value of Hadoop's.");

  public static final Setting<String> METRICS_FILE =
      new Setting<>(
          "spark.metrics.conf",
          TEXT,
          null,
          "The file that names the sinks of metrics. Unless set, metrics.properties on the class path.");
  public static final Setting<String> METRICS =
      new Setting<>(
          "spark.metrics.conf.*",
          TEXT,
          null,
          "Sets one of that file's properties, and wins over it.");
  public static final Setting<String> METRICS_NAMESPACE =
      new Setting<>(
          "spark.metrics.namespace",
          TEXT,
          null,
          "What the names of metrics start with. Unless set, the application's id.");

  private MonitoringSettings() {}
}
