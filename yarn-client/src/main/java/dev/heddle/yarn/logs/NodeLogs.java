package dev.heddle.yarn.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.driver.text.Epilogue;
import dev.heddle.driver.text.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptReport;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * Reads logs from NodeManagers. YARN lists only the containers that are running, but it numbers
 * them all in order, so those that have ended are found by counting.
 */
final class NodeLogs {
  /** This many missing numbers in a row end the search. Unused containers have no logs. */
  private static final int LONGEST_GAP = 30;

  /** The bits of a container's id below the ResourceManager's epoch. */
  private static final long SEQUENCE = ContainerId.CONTAINER_ID_BITMASK;

  private final YarnClient yarn;
  private final ApplicationReport report;
  private final String scheme;

  NodeLogs(YarnClient yarn, Configuration configuration, ApplicationReport report) {
    this.yarn = yarn;
    this.report = report;
    this.scheme = YarnConfiguration.useHttps(configuration) ? "https://" : "http://";
  }

  /** Copies the logs of all containers. Returns false if no node has any. */
  boolean copyTo(Transcript out) throws IOException, YarnException {
    List<NodeServer> nodes = nodes();
    boolean found = false;
    for (ApplicationAttemptReport attempt :
        nodes.isEmpty()
            ? List.<ApplicationAttemptReport>of()
            : yarn.getApplicationAttempts(report.getApplicationId())) {
      for (Map.Entry<Long, Long> epoch : lastKnownIds(attempt).entrySet()) {
        long last = epoch.getValue();
        for (long number = epoch.getKey() + 1; number <= last + LONGEST_GAP; number++) {
          if (copy(
              ContainerId.newContainerId(attempt.getApplicationAttemptId(), number), nodes, out)) {
            found = true;
            last = Math.max(last, number);
          }
        }
      }
    }
    return found;
  }

  /** Copies the logs of one container. Returns false if no node has them. */
  boolean copyTo(Transcript out, ContainerId container) throws IOException, YarnException {
    return copy(container, nodes(), out);
  }

  private List<NodeServer> nodes() throws IOException, YarnException {
    return yarn
        .getNodeReports(NodeState.RUNNING, NodeState.UNHEALTHY, NodeState.DECOMMISSIONING)
        .parallelStream()
        .map(node -> new NodeServer(scheme, node.getHttpAddress()))
        .filter(this::knowsApplication)
        .toList();
  }

  /** The highest container id that YARN still reports in each epoch, keyed by the epoch's start. */
  private Map<Long, Long> lastKnownIds(ApplicationAttemptReport attempt)
      throws IOException, YarnException {
    List<ContainerId> known = new ArrayList<>();
    if (attempt.getAMContainerId() != null) {
      known.add(attempt.getAMContainerId());
    }
    if (report.getYarnApplicationState() == YarnApplicationState.RUNNING
        && attempt.getApplicationAttemptId().equals(report.getCurrentApplicationAttemptId())) {
      yarn.getContainers(attempt.getApplicationAttemptId())
          .forEach(container -> known.add(container.getContainerId()));
    }
    Map<Long, Long> last = new TreeMap<>();
    known.forEach(
        id -> last.merge(id.getContainerId() & ~SEQUENCE, id.getContainerId(), Math::max));
    return last.isEmpty() ? Map.of(0L, 0L) : last;
  }

  private boolean knowsApplication(NodeServer node) {
    try {
      return node.get("apps/" + report.getApplicationId(), OutputStream.nullOutputStream());
    } catch (IOException e) {
      Terminal.say("Warning: any logs on " + node.address() + " are left out: " + e.getMessage());
      return false;
    }
  }

  private boolean copy(ContainerId container, List<NodeServer> nodes, Transcript out)
      throws IOException {
    String logs = "containers/" + container + "/logs";
    for (NodeServer node : nodes) {
      if (node.get(logs + "/stdout", out.newAnswer())) {
        node.get(logs + "/stderr", out.newAnswer());
        // Rolled files are listed last, so that a roll in between repeats lines and loses none.
        for (String file : furtherFiles(node, logs)) {
          node.get(logs + "/" + file, out.newAnswer());
        }
        return true;
      }
    }
    return false;
  }

  /** The listing's shape differs between releases of Hadoop, so only the names are looked for. */
  private List<String> furtherFiles(NodeServer node, String logs) throws IOException {
    ByteArrayOutputStream listing = new ByteArrayOutputStream();
    node.get(logs, listing);
    return Transcript.FILE
        .matcher(listing.toString(UTF_8))
        .results()
        .filter(file -> file.group(2) != null || file.group().equals(Epilogue.LOG_NAME))
        .map(MatchResult::group)
        .distinct()
        .toList();
  }
}
