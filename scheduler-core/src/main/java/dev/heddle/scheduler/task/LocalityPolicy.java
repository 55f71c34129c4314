package dev.heddle.scheduler.task;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.model.Locality;
import dev.heddle.scheduler.model.SchedulerConfig.LocalityWaits;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Says how near an executor is to a task's input, and how long it should idle before taking it. */
final class LocalityPolicy {
  /** A remote read at 200 MB/s. */
  private static final long NANOS_PER_BYTE = 5;

  /** Not zero, so that nearer executors choose first within a round of offers. */
  private static final long SHORTEST_WAIT = TimeUnit.MILLISECONDS.toNanos(1);

  private static final long LONGEST_WAIT = TimeUnit.SECONDS.toNanos(3);

  /** The parts of a placement at which an executor is running. */
  record Preference(Set<Integer> executors, Set<String> hosts, Set<String> racks, long bytes) {
    Locality localityOn(RegisteredExecutor executor) {
      if (executors.contains(executor.id())) {
        return Locality.PROCESS_LOCAL;
      }
      if (hosts.contains(executor.host())) {
        return Locality.NODE_LOCAL;
      }
      return racks.contains(executor.rack()) ? Locality.RACK_LOCAL : Locality.ANY;
    }
  }

  private final Cluster cluster;
  private final @Nullable LocalityWaits waits;

  LocalityPolicy(Cluster cluster, @Nullable LocalityWaits waits) {
    this.cluster = cluster;
    this.waits = waits;
  }

  /** Null when no executor is nearer than any other. */
  @Nullable Preference resolve(Placement placement) {
    if (placement.executors().isEmpty() && placement.hosts().isEmpty()) {
      return null;
    }
    Set<Integer> executors = new LinkedHashSet<>(2);
    List<String> named = new ArrayList<>(placement.hosts());
    for (int id : placement.executors()) {
      RegisteredExecutor executor = cluster.find(id);
      if (executor != null && executor.acceptsTasks()) {
        executors.add(id);
        named.add(executor.host());
      }
    }
    Set<String> hosts = new LinkedHashSet<>(4);
    Set<String> racks = new LinkedHashSet<>(2);
    for (String host : named) {
      if (cluster.hasHost(host)) {
        hosts.add(host);
      }
      String rack = cluster.rackOf(host);
      if (!rack.isEmpty() && cluster.hasRack(rack)) {
        racks.add(rack);
      }
    }
    return hosts.isEmpty() && racks.isEmpty()
        ? null
        : new Preference(executors, hosts, racks, placement.bytes());
  }

  /** How long a slot must have gone without nearer work before it runs a task of this locality. */
  long waitFor(Preference preference, Locality level) {
    boolean pastProcess = level != Locality.PROCESS_LOCAL && !preference.executors().isEmpty();
    boolean pastNode = level.compareTo(Locality.NODE_LOCAL) > 0 && !preference.hosts().isEmpty();
    boolean pastRack = level == Locality.ANY && !preference.racks().isEmpty();
    if (waits != null) {
      return (pastProcess ? waits.process() : 0)
          + (pastNode ? waits.node() : 0)
          + (pastRack ? waits.rack() : 0);
    }
    if (!pastProcess && !pastNode && !pastRack) {
      return 0;
    }
    long readTime = Math.min(preference.bytes() * NANOS_PER_BYTE, LONGEST_WAIT);
    // The nearer of two remote executors is the first to stop waiting.
    return Math.max(SHORTEST_WAIT, readTime * (level.ordinal() + 1) / 4);
  }
}
