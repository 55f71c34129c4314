package dev.heddle.master.yarn;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;
import org.apache.hadoop.yarn.util.RackResolver;
import org.jspecify.annotations.Nullable;

/**
 * The open requests for containers. They name the input's hosts for as long as YARN grants
 * containers there. Times are in nanoseconds. Not thread-safe.
 */
final class Asks {
  /**
   * How long to wait for the input's hosts: two node heartbeats. While requests name hosts that are
   * full or run no NodeManager, YARN may grant as little as one container a second.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** What all requests have in common. */
  record Shape(Resource size, @Nullable String label) {}

  private enum Aim {
    ANYWHERE,
    NEAR_INPUT,
    /** The input's hosts granted nothing. They are named again once all requests have been met. */
    GIVEN_UP
  }

  private final AMRMClient<ContainerRequest> client;
  private final Deque<ContainerRequest> open = new ArrayDeque<>();
  private Shape shape = new Shape(Resource.newInstance(0, 0), null);
  private long requestId;
  private InputHosts input = InputHosts.UNKNOWN;
  private Aim aim = Aim.ANYWHERE;
  private long lastHope;
  private boolean outdated;

  Asks(AMRMClient<ContainerRequest> client) {
    this.client = client;
  }

  int count() {
    return open.size();
  }

  Shape shape() {
    return shape;
  }

  /** Grants for the earlier shape will be refused. */
  void reshape(Shape wanted) {
    withdrawDownTo(0);
    shape = wanted;
    requestId++;
  }

  /** The next {@link #keepOpen} restates the open requests. */
  void prefer(InputHosts hosts) {
    input = hosts;
    outdated = true;
  }

  /**
   * @param present how many of the application's containers each host has
   */
  void keepOpen(int wanted, Supplier<Map<String, Integer>> present, long now) {
    if (wanted == 0) {
      aim = Aim.ANYWHERE;
    } else if (aim == Aim.NEAR_INPUT && now - lastHope > PATIENCE.toNanos()) {
      aim = Aim.GIVEN_UP;
      outdated = true;
    }
    // Withdraw all requests before adding any, since hosts are dealt to all of them at once.
    withdrawDownTo(outdated || wanted > open.size() ? 0 : wanted);
    outdated = false;
    if (wanted > open.size()) {
      InputHosts near = aim == Aim.GIVEN_UP ? InputHosts.UNKNOWN : input;
      add(near.place(wanted, shape.size().getVirtualCores(), present.get()), now);
    }
  }

  private void add(List<List<String>> places, long now) {
    List<String> named = places.stream().flatMap(List::stream).distinct().toList();
    if (!named.isEmpty()) {
      // Resolve all racks at once, or YARN's client would run the topology script for each host.
      RackResolver.resolve(named);
      if (aim == Aim.ANYWHERE) {
        aim = Aim.NEAR_INPUT;
        lastHope = now;
      }
    }
    for (List<String> hosts : places) {
      ContainerRequest request =
          new ContainerRequest(
              shape.size(),
              hosts.isEmpty() ? null : hosts.toArray(new String[0]),
              null,
              Priority.newInstance(1),
              requestId,
              true,
              shape.label());
      client.addContainerRequest(request);
      open.add(request);
    }
  }

  /** Closes the request that a grant meets best. Returns false if it meets none. */
  boolean meet(Container grant, long now) {
    if (grant.getAllocationRequestId() != requestId || open.isEmpty()) {
      return false;
    }
    String host = grant.getNodeId().getHost();
    Optional<ContainerRequest> near =
        open.stream()
            .filter(request -> request.getNodes() != null && request.getNodes().contains(host))
            .findFirst();
    if (near.isPresent()) {
      lastHope = now;
    }
    ContainerRequest met = near.orElse(open.getLast());
    open.remove(met);
    client.removeContainerRequest(met);
    return true;
  }

  /** Withdraws from the end, where the requests that name no host are. */
  private void withdrawDownTo(int count) {
    while (open.size() > count) {
      client.removeContainerRequest(open.removeLast());
    }
  }
}
