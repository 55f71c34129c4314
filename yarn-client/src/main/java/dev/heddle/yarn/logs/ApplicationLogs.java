package dev.heddle.yarn.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.master.monitoring.text.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HashSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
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
  static final List<String> FILES = List.of("stdout", "stderr");

  private final YarnClient yarn;
  private final Configuration configuration;

  public ApplicationLogs(YarnClient yarn, Configuration configuration) {
    this.yarn = yarn;
    this.configuration = configuration;
  }

  /** Gathered logs may outlive the ResourceManager's memory, and so the report. */
  public void print(ApplicationId id, @Nullable ApplicationReport report, PrintStream sink)
      throws IOException, YarnException {
    String owner =
        report == null
            ? UserGroupInformation.getCurrentUser().getShortUserName()
            : report.getUser();
    boolean found;
    try (OutputStream out = new PlainLines(sink)) {
      // A node has an application's logs until it has handed them in, so there may be some of each.
      found = report != null && new NodeLogs(yarn, configuration, report).copyTo(out);
      found |= copyGathered(id, owner, out);
    }
    if (!found) {
      throw new IOException(
          report == null
              ? "YARN knows nothing of " + id + ". Check the id and HADOOP_CONF_DIR."
              : "There are no logs of "
                  + id
                  + ", whose state is "
                  + report.getYarnApplicationState()
                  + ". No container has started, or YARN no longer keeps them.");
    }
  }

  private boolean copyGathered(ApplicationId id, String owner, OutputStream out)
      throws IOException {
    if (!configuration.getBoolean(YarnConfiguration.LOG_AGGREGATION_ENABLED, false)) {
      return false;
    }
    ContainerLogsRequest request = new ContainerLogsRequest();
    request.setAppId(id);
    request.setAppOwner(owner);
    request.setAppFinished(true);
    request.setLogTypes(new HashSet<>(FILES));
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

  /** Passes on lines, less what a terminal would obey. */
  private static final class PlainLines extends OutputStream {
    private static final int LONGEST_LINE = 1 << 20;

    private final PrintStream sink;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    PlainLines(PrintStream sink) {
      this.sink = sink;
    }

    @Override
    public void write(int next) {
      line.write(next);
      if (next == '\n' || line.size() == LONGEST_LINE) {
        close();
      }
    }

    @Override
    public void close() {
      sink.print(Terminal.plain(line.toString(UTF_8).replace("\r\n", "\n")));
      line.reset();
    }
  }
}
