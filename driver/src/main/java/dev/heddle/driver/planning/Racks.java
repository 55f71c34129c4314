package dev.heddle.driver.planning;

import dev.heddle.scheduler.model.JobSpec;
import dev.heddle.scheduler.model.SchedulableStage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.net.DNSToSwitchMapping;
import org.apache.hadoop.net.NetworkTopology;
import org.apache.hadoop.net.ScriptBasedMapping;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the racks of hosts through Hadoop's topology mapping, which may run a script. Nothing is
 * looked up before a job reads files that have hosts. Thread-safe.
 */
public final class Racks {
  private final Supplier<Configuration> configuration;
  private final Consumer<Map<String, String>> located;
  private final Set<String> known = ConcurrentHashMap.newKeySet();
  private final Set<String> unlocated = ConcurrentHashMap.newKeySet();
  private volatile @Nullable DNSToSwitchMapping mapping;

  public Racks(Supplier<Configuration> configuration, Consumer<Map<String, String>> located) {
    this.configuration = configuration;
    this.located = located;
  }

  /** Does not block. */
  public void addExecutorHost(String host) {
    add(host);
    if (mapping != null && !unlocated.isEmpty()) {
      CompletableFuture.runAsync(this::locate);
    }
  }

  /** Returns once the hosts of the job's input have been located. */
  public void locateInput(JobSpec job) {
    boolean hasHosts = addHosts(job.resultStage());
    for (JobSpec.Shuffle shuffle : job.shuffles()) {
      hasHosts |= addHosts(shuffle.mapStage());
    }
    if (hasHosts) {
      locate();
    }
  }

  private boolean addHosts(SchedulableStage stage) {
    boolean any = false;
    for (int index = 0; index < stage.taskCount(); index++) {
      for (String host : stage.preferredHosts(index)) {
        add(host);
        any = true;
      }
    }
    return any;
  }

  private void add(String host) {
    if (known.add(host)) {
      unlocated.add(host);
    }
  }

  private synchronized void locate() {
    DNSToSwitchMapping topology = mapping != null ? mapping : load(configuration.get());
    mapping = topology;
    List<String> hosts = new ArrayList<>(unlocated);
    hosts.forEach(unlocated::remove);
    // Null if the script failed, which costs only locality.
    List<String> racks = hosts.isEmpty() ? null : topology.resolve(hosts);
    if (racks != null && racks.size() == hosts.size()) {
      Map<String, String> rackOfHost = new HashMap<>();
      for (int at = 0; at < hosts.size(); at++) {
        if (racks.get(at) != null && !racks.get(at).equals(NetworkTopology.DEFAULT_RACK)) {
          rackOfHost.put(hosts.get(at), racks.get(at));
        }
      }
      located.accept(rackOfHost);
    }
  }

  private static DNSToSwitchMapping load(Configuration configuration) {
    return ReflectionUtils.newInstance(
        configuration.getClass(
            CommonConfigurationKeysPublic.NET_TOPOLOGY_NODE_SWITCH_MAPPING_IMPL_KEY,
            ScriptBasedMapping.class,
            DNSToSwitchMapping.class),
        configuration);
  }
}
