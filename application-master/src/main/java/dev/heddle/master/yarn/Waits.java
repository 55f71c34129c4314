package dev.heddle.master.yarn;

import dev.heddle.driver.text.Quantities;
import java.util.List;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Says why YARN keeps an application waiting, with the numbers and the setting to change. */
public final class Waits {
  private static final String NO_NODES =
      "The cluster has no live nodes. Check its NodeManagers with 'yarn node -list -all'.";
  private static final Pattern MASTER_LIMIT =
      Pattern.compile(
          "(Queue|User)'s AM resource limit exceeded.*?AM Resource Request = <memory:(\\d+).*?\\1 (?:AM )?Resource Limit [^=]*= <memory:(\\d+).*?AM Resource Usage = <memory:(\\d+)",
          Pattern.DOTALL);

  private static final int HOSTS_NAMED = 5;
  private static final int PATIENCE_MILLIS = 6000;
  private static final Timer TIMER = new Timer("yarn-patience", true);

  private Waits() {}

  /**
   * Hadoop retries an unreachable ResourceManager in silence. This speaks up unless it is cancelled
   * within a few seconds.
   *
   * @param key the setting that holds the address being called
   */
  public static TimerTask watchCall(
      Configuration configuration, String key, Consumer<String> voice) {
    TimerTask notice =
        new TimerTask() {
          @Override
          public void run() {
            voice.accept(
                "Waiting for the ResourceManager at %s (%s), which has not answered for %s. Check that it is up, and that HADOOP_CONF_DIR describes the right cluster."
                    .formatted(
                        addresses(configuration, key), key, Quantities.time(PATIENCE_MILLIS)));
          }
        };
    TIMER.schedule(notice, PATIENCE_MILLIS);
    return notice;
  }

  private static String addresses(Configuration configuration, String key) {
    String ofEach = "^(" + key + "|" + YarnConfiguration.RM_HOSTNAME + ")\\.";
    return HAUtil.isHAEnabled(configuration)
        ? String.join(" or ", new TreeSet<>(configuration.getValByRegex(ofEach).values()))
        : configuration.get(key);
  }

  static String forExecutors(int missing, int target, String cause, Set<String> avoided) {
    String wait =
        "Waiting for YARN to grant %d of %d executors. %s".formatted(missing, target, cause);
    return avoided.isEmpty() ? wait : wait + " " + exclusion(avoided);
  }

  static String inVain(int nodes, Set<String> avoided) {
    return "YARN grants no executor, and the cluster has only %s. %s"
        .formatted(Quantities.count(nodes, "node"), exclusion(avoided));
  }

  private static String exclusion(Set<String> avoided) {
    return "Because of spark.yarn.exclude.nodes or of failures, none may be on %s%s."
        .formatted(
            String.join(", ", avoided.stream().limit(HOSTS_NAMED).toList()),
            avoided.size() > HOSTS_NAMED ? " and others" : "");
  }

  /** Explains a wait from what a client can see: the application's report and the running nodes. */
  public static String cause(ApplicationReport report, List<NodeReport> nodes, ContainerSize size) {
    if (nodes.isEmpty()) {
      return NO_NODES;
    }
    String queue = "queue " + report.getQueue();
    String diagnostics = String.valueOf(report.getDiagnostics());
    if (diagnostics.contains("AM container is launched")
        || diagnostics.contains("assigned a container for AM")) {
      return "Its container has been granted, and is fetching its files and starting.";
    }
    Matcher limit = MASTER_LIMIT.matcher(diagnostics);
    if (limit.find()) {
      return ("The ApplicationMasters %sin %s may use %s MiB. They use %s MiB, and this one needs %s. Wait for an application to end, choose"
              + " another --queue, or have yarn.scheduler.capacity.maximum-am-resource-percent raised.")
          .formatted(
              limit.group(1).equals("User") ? "of one user " : "",
              queue,
              limit.group(3),
              limit.group(4),
              limit.group(2));
    }
    if (diagnostics.contains("AM resource")) {
      return "The limit on ApplicationMasters in "
          + queue
          + " is reached: "
          + diagnostics.strip()
          + " Choose another --queue, or have its maxAMShare raised.";
    }
    long mostMemory = 0;
    for (NodeReport node : nodes) {
      long used = node.getUsed() == null ? 0 : node.getUsed().getMemorySize();
      mostMemory = Math.max(mostMemory, node.getCapability().getMemorySize() - used);
    }
    if (mostMemory < size.memory()) {
      return "No node has room for %d MiB: the most that is free on any of %s is %d MiB. %s"
          .formatted(
              size.memory(), Quantities.count(nodes.size(), "node"), mostMemory, remedy(size));
    }
    return "A node has %d MiB free, so %s may be at its limit of memory or cores. %s"
        .formatted(mostMemory, queue, remedy(size));
  }

  /** Explains a wait from what an ApplicationMaster is told with each heartbeat. */
  static String cause(int nodes, long headroom, ContainerSize size) {
    if (nodes == 0) {
      return NO_NODES;
    }
    return headroom < size.memory()
        ? "The queue has only %d MiB left for this application, and each needs %d. %s"
            .formatted(headroom, size.memory(), remedy(size))
        : "No node has room for %d MiB and %s, though the queue has %d MiB left on %s. %s"
            .formatted(
                size.memory(),
                Quantities.count(size.cores(), "core"),
                headroom,
                Quantities.count(nodes, "node"),
                remedy(size));
  }

  private static String remedy(ContainerSize size) {
    return "Lower spark.%s.memory%s, or choose another --queue."
        .formatted(size.role(), size.role().equals("executor") ? " or --num-executors" : "");
  }
}
