package dev.heddle.monitoring.history;

import static dev.heddle.monitoring.history.SparkEvents.line;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Redaction;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.events.Event;
import dev.heddle.monitoring.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The event log's lines for the application and its executors. */
final class ApplicationLines {
  private final Settings settings;
  private final String user;
  private final Map<String, String> logAddresses = new HashMap<>();

  ApplicationLines(Settings settings, String user) {
    this.settings = settings;
    this.user = user;
  }

  List<Json> translate(Event event) {
    if (event instanceof Event.ApplicationStarted started) {
      return List.of(
          line("LogStart").with("Spark Version", Arrangement.current().sparkRelease()),
          line("EnvironmentUpdate")
              .with(
                  "JVM Information",
                  new Json()
                      .with("Java Home", System.getProperty("java.home"))
                      .with("Java Version", Runtime.version().toString())
                      .with("Scala Version", scala.util.Properties.versionString()))
              .with("Spark Properties", Redaction.apply(settings))
              .with("Hadoop Properties", new Json())
              .with("System Properties", new Json())
              .with("Metrics Properties", new Json())
              .with("Classpath Entries", new Json()),
          line("ApplicationStart")
              .with("App Name", settings.find(ApplicationSettings.NAME).orElse(""))
              .with("App ID", started.applicationId())
              .with("Timestamp", event.time())
              .with("User", user)
              .with("App Attempt ID", started.attemptId()));
    } else if (event instanceof Event.ApplicationEnded) {
      return List.of(line("ApplicationEnd").with("Timestamp", event.time()));
    } else if (event instanceof Event.ExecutorAdded added) {
      String logs = logAddresses.remove(added.executorId());
      return List.of(
          line("ExecutorAdded")
              .with("Timestamp", event.time())
              .with("Executor ID", added.executorId())
              .with(
                  "Executor Info",
                  new Json()
                      .with("Host", added.host())
                      .with("Total Cores", added.cores())
                      .with(
                          "Log Urls",
                          logs == null
                              ? new Json()
                              : new Json()
                                  .with("stdout", logs + "/stdout")
                                  .with("stderr", logs + "/stderr"))));
    } else if (event instanceof Event.ExecutorRemoved removed) {
      return List.of(
          line("ExecutorRemoved")
              .with("Timestamp", event.time())
              .with("Executor ID", removed.executorId())
              .with("Removed Reason", removed.reason()));
    } else if (event instanceof Event.DatasetReleased released) {
      return List.of(line("UnpersistRDD").with("RDD ID", released.datasetId()));
    } else if (event instanceof Event.ExecutorLaunched launched) {
      logAddresses.put(launched.executorId(), launched.logAddress());
    } else if (event instanceof Event.ExecutorFailed failed) {
      logAddresses.remove(failed.executorId());
    }
    return List.of();
  }
}
