package dev.heddle.yarn.logs;

import dev.heddle.driver.text.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.logaggregation.ContainerLogsRequest;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileControllerFactory;
import org.jspecify.annotations.Nullable;

/**
 * Prints the stdout and stderr of each of an application's containers. The other logs are left out,
 * since the launch script among them holds the whole environment.
 */
public final class ApplicationLogs {
  private final YarnClient yarn;
  private final Configuration configuration;

  public ApplicationLogs(YarnClient yarn, Configuration configuration) {
    this.yarn = yarn;
    this.configuration = configuration;
  }

  /** Prints the logs. The report is null if the ResourceManager has forgotten the application. */
  public void print(ApplicationId id, @Nullable ApplicationReport report, PrintStream sink)
      throws IOException, YarnException {
    String owner =
        report == null
            ? UserGroupInformation.getCurrentUser().getShortUserName()
            : report.getUser();
    boolean found;
    Transcript transcript = new Transcript(sink, false);
    try (transcript) {
      // A node keeps its logs until YARN has gathered them, so both places may have some.
      found = report != null && new NodeLogs(yarn, configuration, report).copyTo(transcript);
      found |= copyGathered(id, owner, null, transcript.newAnswer());
    }
    if (!found) {
      throw new IOException(
          report == null
              ? "YARN knows nothing of " + id + ". Check the id and HADOOP_CONF_DIR."
              : "Found no logs of "
                  + id
                  + ", whose state is "
                  + report.getYarnApplicationState()
                  + ". No container has started, its node does not answer, or YARN no longer keeps them.");
    }
    if (transcript.isEmpty()) {
      Terminal.say("The containers of " + id + " have printed nothing.");
    }
  }

  /** Copies the stdout of the last ApplicationMaster of an ended application, as it is. */
  public void copyDriverOutput(ApplicationReport report, PrintStream sink)
      throws IOException, YarnException {
    ApplicationId id = report.getApplicationId();
    ContainerId master =
        yarn.getApplicationAttemptReport(report.getCurrentApplicationAttemptId())
            .getAMContainerId();
    try (Transcript transcript = new Transcript(sink, true)) {
      if (master == null
          || !(new NodeLogs(yarn, configuration, report).copyTo(transcript, master)
              || copyGathered(id, report.getUser(), master.toString(), transcript.newAnswer()))) {
        throw new IOException("Found no log of the driver of " + id + ".");
      }
    }
  }

  private boolean copyGathered(
      ApplicationId id, String owner, @Nullable String container, OutputStream out)
      throws IOException {
    if (!configuration.getBoolean(YarnConfiguration.LOG_AGGREGATION_ENABLED, false)) {
      return false;
    }
    ContainerLogsRequest request = new ContainerLogsRequest();
    request.setAppId(id);
    request.setContainerId(container);
    request.setAppOwner(owner);
    request.setAppFinished(true);
    request.setBytes(Long.MAX_VALUE);
    try {
      return new LogAggregationFileControllerFactory(configuration)
          .getFileControllerForRead(id, owner)
          .readAggregatedLogs(request, out);
    } catch (IOException e) {
      if (String.valueOf(e.getMessage()).matches("(?s).*(does not exist|Can not find).*")) {
        return false;
      }
      throw e;
    }
  }
}
