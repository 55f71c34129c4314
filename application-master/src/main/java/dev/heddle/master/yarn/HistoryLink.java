package dev.heddle.master.yarn;

import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.Settings;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;

/** The page of Spark's History Server to which YARN links once an application has finished. */
final class HistoryLink {
  private static final Pattern HADOOP_VALUE = Pattern.compile("\\$\\{hadoopconf-([^\\s}]+)}");

  private HistoryLink() {}

  /** Empty unless the settings name a server. Spark's link has the attempt in client mode too. */
  static String of(ApplicationAttemptId attempt, Settings settings, Configuration configuration) {
    String address = settings.find(MonitoringSettings.HISTORY_SERVER).orElse("").strip();
    if (address.isEmpty()) {
      return "";
    }
    String server =
        HADOOP_VALUE
            .matcher(address)
            .replaceAll(
                reference ->
                    Matcher.quoteReplacement(
                        configuration.get(reference.group(1), reference.group())));
    return server.replaceFirst("/+$", "")
        + "/history/"
        + attempt.getApplicationId()
        + "/"
        + attempt.getAttemptId();
  }
}
