package dev.heddle.yarn.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.master.monitoring.text.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.reflect.UndeclaredThrowableException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.client.AuthenticatedURL;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptReport;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeReport;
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
  /** Numbers are also spent on containers that were given back unused, and these have no logs. */
  private static final int LONGEST_GAP = 30;

  /** The bits of a container's id below the ResourceManager's epoch. */
  private static final long SEQUENCE = ContainerId.CONTAINER_ID_BITMASK;

  private static final int TIMEOUT_MILLIS = 10_000;

  private final YarnClient yarn;
  private final ApplicationReport report;
  private final String scheme;

  NodeLogs(YarnClient yarn, Configuration configuration, ApplicationReport report) {
    this.yarn = yarn;
    this.report = report;
    this.scheme = YarnConfiguration.useHttps(configuration) ? "https://" : "http://";
  }

  /** Returns false if no node has any. */
  boolean copyTo(Transcript out) throws IOException, YarnException {
    List<String> nodes =
        yarn
            .getNodeReports(NodeState.RUNNING, NodeState.UNHEALTHY, NodeState.DECOMMISSIONING)
            .parallelStream()
            .map(NodeReport::getHttpAddress)
            .filter(this::knowsApplication)
            .toList();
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

  /** The greatest id that YARN still tells of, for the start of each epoch. */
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

  private boolean knowsApplication(String node) {
    try {
      return get(node, "apps/" + report.getApplicationId(), OutputStream.nullOutputStream());
    } catch (IOException e) {
      Terminal.say("Warning: any logs on " + node + " are left out: " + e.getMessage());
      return false;
    }
  }

  private boolean copy(ContainerId container, List<String> nodes, Transcript out)
      throws IOException {
    String logs = "containers/" + container + "/logs";
    for (String node : nodes) {
      if (get(node, logs + "/stdout", out.newAnswer())) {
        get(node, logs + "/stderr", out.newAnswer());
        // Listed last, so that a roll in between repeats lines and loses none.
        for (String file : rolledFiles(node, logs)) {
          get(node, logs + "/" + file, out.newAnswer());
        }
        return true;
      }
    }
    return false;
  }

  /** The listing's shape differs between releases of Hadoop, so only the names are looked for. */
  private List<String> rolledFiles(String node, String logs) throws IOException {
    ByteArrayOutputStream listing = new ByteArrayOutputStream();
    get(node, logs, listing);
    return Transcript.FILE
        .matcher(listing.toString(UTF_8))
        .results()
        .filter(file -> file.group(2) != null)
        .map(MatchResult::group)
        .distinct()
        .toList();
  }

  /** Returns false if the node has no such thing. */
  private boolean get(String node, String path, OutputStream out) throws IOException {
    try {
      URL address = URI.create(scheme + node + "/ws/v1/node/" + path).toURL();
      HttpURLConnection connection = open(address);
      int status = connection.getResponseCode();
      if (status == HttpURLConnection.HTTP_UNAUTHORIZED
          || status == HttpURLConnection.HTTP_FORBIDDEN) {
        throw new IOException(node + " refuses to show " + path + " (HTTP " + status + ").");
      }
      if (status != HttpURLConnection.HTTP_OK) {
        connection.disconnect();
        return false;
      }
      try (InputStream in = connection.getInputStream()) {
        in.transferTo(out);
      }
      return true;
    } catch (FileNotFoundException absent) {
      return false;
    } catch (UndeclaredThrowableException e) {
      String reason = e.getUndeclaredThrowable().getMessage();
      throw new IOException(node + " refuses to show " + path + ": " + reason, e);
    }
  }

  /** Outside doAs, Hadoop looks only in the ticket cache and misses a keytab's ticket. */
  private static HttpURLConnection open(URL address) throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    PrivilegedExceptionAction<HttpURLConnection> connect =
        () ->
            new AuthenticatedURL(null, NodeLogs::limit)
                .openConnection(address, new AuthenticatedURL.Token());
    try {
      return Objects.requireNonNullElse(user.getRealUser(), user).doAs(connect);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** A redirect would lead to the gathered logs, which are read directly. */
  private static HttpURLConnection limit(HttpURLConnection connection) {
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    return connection;
  }
}
