package dev.heddle.master.yarn;

import dev.heddle.bootstrap.settings.ExclusionSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The hosts on which no executor should start: those that the settings or the driver exclude, and
 * those on which a launch has failed. Times are in nanoseconds. Not thread-safe.
 */
final class AvoidedHosts {
  /** How long to wait before retrying failed hosts. A label or full cluster may leave no other. */
  private static final Duration LONGEST_STARVATION = Duration.ofSeconds(30);

  /** When a launch last failed on each host, oldest first. */
  private final Map<String, Long> failed = new LinkedHashMap<>();

  private final Set<String> givenSecondChance = new HashSet<>();
  private List<String> excludedBySettings = List.of();
  private Set<String> excludedByDriver = Set.of();
  private Duration failureLife = Duration.ZERO;
  private long lastFed;

  void follow(Settings settings) {
    excludedBySettings = settings.get(YarnSettings.EXCLUDED_NODES);
    failureLife =
        settings.get(YarnSettings.AVOID_FAILED_LAUNCHES)
            ? settings.get(ExclusionSettings.TIMEOUT)
            : Duration.ZERO;
  }

  void excludeForDriver(Set<String> hosts) {
    excludedByDriver = hosts;
  }

  void launchFailed(String host, long now) {
    failed.remove(host);
    failed.put(host, now);
    lastFed = now;
  }

  /**
   * The hosts to avoid now. Failed launches, latest first, rule out fewer than half of the nodes
   * that are not already excluded.
   *
   * @param asked the application's open requests for containers
   * @param held the containers that the application has
   */
  Set<String> at(long now, int clusterNodes, int asked, int held) {
    if (asked == 0) {
      lastFed = now;
    } else if (hasStarved(now)) {
      // Failed launches can end the application, so one that has containers retries a host once.
      failed.keySet().removeIf(host -> givenSecondChance.add(host) || held == 0);
    }
    failed.values().removeIf(time -> now - time >= failureLife.toNanos());
    Set<String> hosts = excluded();
    List<String> suspects = new ArrayList<>(failed.keySet());
    int room = Math.max(0, (clusterNodes - hosts.size() - 1) / 2);
    hosts.addAll(suspects.subList(Math.max(0, suspects.size() - room), suspects.size()));
    return hosts;
  }

  /**
   * Whether the application has waited too long, with as many hosts excluded as there are nodes.
   * Spark gives up on the count alone, though the settings may name hosts that have left. Call it
   * after {@link #at}.
   */
  boolean leaveNoNode(long now, int clusterNodes) {
    return hasStarved(now) && clusterNodes > 0 && excluded().size() >= clusterNodes;
  }

  private boolean hasStarved(long now) {
    return now - lastFed >= LONGEST_STARVATION.toNanos();
  }

  private Set<String> excluded() {
    Set<String> hosts = new TreeSet<>(excludedBySettings);
    hosts.addAll(excludedByDriver);
    return hosts;
  }
}
