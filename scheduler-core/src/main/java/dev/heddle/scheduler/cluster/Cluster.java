package dev.heddle.scheduler.cluster;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The live executors, and how many there should be. */
public final class Cluster {
  private final Map<Integer, RegisteredExecutor> executors = new LinkedHashMap<>();
  private final Map<String, Integer> executorsOnHost = new HashMap<>();
  private final Map<String, Integer> executorsOnRack = new HashMap<>();
  private final Map<String, String> racks = new HashMap<>();
  private final Set<Integer> drainingIds = new HashSet<>();
  private int totalSlots;
  private int target;
  private int drainingExecutors;

  public Cluster(int target) {
    this.target = target;
  }

  public RegisteredExecutor add(int id, String host, int slots, long now) {
    RegisteredExecutor executor = new RegisteredExecutor(id, host, slots);
    executor.rack = rackOf(host);
    executor.lastHeard = now;
    executor.draining = drainingIds.contains(id);
    executors.put(id, executor);
    count(executor, 1);
    return executor;
  }

  public void remove(RegisteredExecutor executor) {
    executors.remove(executor.id());
    executor.alive = false;
    count(executor, -1);
  }

  private void count(RegisteredExecutor executor, int change) {
    drainingExecutors += executor.draining ? change : 0;
    totalSlots += change * executor.slots();
    count(executorsOnHost, executor.host(), change);
    count(executorsOnRack, executor.rack(), change);
  }

  private static void count(Map<String, Integer> counts, String place, int change) {
    int count = counts.getOrDefault(place, 0) + change;
    if (count == 0) {
      counts.remove(place);
    } else {
      counts.put(place, count);
    }
  }

  public void heardFrom(int executorId, long now) {
    RegisteredExecutor executor = find(executorId);
    if (executor != null) {
      executor.lastHeard = now;
    }
  }

  public void setDraining(int executorId, boolean draining) {
    if (draining) {
      drainingIds.add(executorId);
    } else {
      drainingIds.remove(executorId);
    }
    RegisteredExecutor executor = find(executorId);
    if (executor != null) {
      count(executor, -1);
      executor.draining = draining;
      count(executor, 1);
    }
  }

  /** Learns the racks of some hosts, with or without executors. */
  public void locateHosts(Map<String, String> rackOfHost) {
    racks.putAll(rackOfHost);
    for (RegisteredExecutor executor : executors.values()) {
      count(executor, -1);
      executor.rack = rackOf(executor.host());
      count(executor, 1);
    }
  }

  /** The host's rack, or the empty string if it is not known. */
  public String rackOf(String host) {
    return racks.getOrDefault(host, "");
  }

  public @Nullable RegisteredExecutor find(int id) {
    return executors.get(id);
  }

  public Collection<RegisteredExecutor> executors() {
    return executors.values();
  }

  public boolean hasHost(String host) {
    return executorsOnHost.containsKey(host);
  }

  public int executorsOn(String host) {
    return executorsOnHost.getOrDefault(host, 0);
  }

  public boolean hasRack(String rack) {
    return executorsOnRack.containsKey(rack);
  }

  public int hostCount() {
    return executorsOnHost.size();
  }

  public int totalSlots() {
    return totalSlots;
  }

  /** The executors that accept tasks. */
  public int workingExecutors() {
    return executors.size() - drainingExecutors;
  }

  /** An executor on a draining node is replaced at once, but stays to serve its output. */
  public int containersWanted() {
    return target + drainingExecutors;
  }

  /** How many executors should accept tasks. */
  public int target() {
    return target;
  }

  public void setTarget(int target) {
    this.target = target;
  }
}
