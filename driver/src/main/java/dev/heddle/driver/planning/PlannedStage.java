package dev.heddle.driver.planning;

import dev.heddle.dataflow.context.PartitionId;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.operator.BarrierNode;
import dev.heddle.dataflow.task.StagePlan;
import dev.heddle.driver.events.Event;
import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.model.Pin;
import dev.heddle.scheduler.model.SchedulableStage;
import dev.heddle.types.language.Unchecked;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/**
 * A stage with everything serialized that its tasks need, now or when they are recomputed. It holds
 * no lineage, so that the scheduler keeps none of it from being collected.
 */
public final class PlannedStage implements SchedulableStage {
  private final String name;
  private final byte[] bytes;
  private final boolean barrier;
  private final int reducers;
  private final List<Event.Dataset> datasets = new ArrayList<>();
  private final int @Nullable [] partitions;
  private final StagePlan.Input[] inputs;
  private final List<Pin.Use> pins;
  private WeakReference<Node.Owner> lastDataset = new WeakReference<>(null);

  /** Each input shuffle's id, with its position. */
  private final Map<Integer, Integer> shuffles = new LinkedHashMap<>();

  /**
   * For each persisted node, the positions of the shuffles that it derives from. The position after
   * the last stands for a barrier.
   */
  private final Map<Integer, BitSet> cacheOrigins = new HashMap<>();

  /** The shuffles that each node reads itself. */
  private final Map<Integer, List<Integer>> shufflesOfNode = new HashMap<>();

  /**
   * @param partitions of a result stage; null for a map stage, which runs all
   */
  PlannedStage(String name, StagePlan plan, int @Nullable [] partitions, List<Pin.Use> pins) {
    List<Node<?>> nodes = plan.nodes();
    this.pins = pins;
    this.name = name;
    this.bytes = plan.bytes();
    this.reducers = plan.reducers();
    this.partitions = partitions;
    this.inputs =
        new StagePlan.Input[partitions == null ? plan.partitionCount() : partitions.length];
    for (int index = 0; index < inputs.length; index++) {
      inputs[index] = plan.input(partition(index));
    }
    for (Shuffle shuffle : plan.inputShuffles()) {
      shuffles.putIfAbsent(shuffle.id(), shuffles.size());
    }
    for (Node<?> node : nodes) {
      datasets.add(describe(node));
      if (node.owner() != null) {
        lastDataset = new WeakReference<>(node.owner());
      }
    }
    barrier = hasBarrier(nodes);
    if (barrier || !shuffles.isEmpty()) {
      traceCaches(nodes);
    }
  }

  private static Event.Dataset describe(Node<?> node) {
    List<Integer> parentIds = new ArrayList<>(1);
    for (Node<?> parent : node.parents()) {
      parentIds.add(parent.id());
    }

    return new Event.Dataset(
        node.id(),
        node.kind(),
        node.name(),
        node.partitionCount(),
        parentIds,
        node.storageLevel(),
        node.callSite(),
        node.owner() == null ? null : node.owner().scopeJson());
  }

  private boolean hasBarrier(List<Node<?>> nodes) {
    boolean found = false;
    for (Node<?> node : nodes) {
      if (node instanceof BarrierNode) {
        found = true;
        if (node.partitionCount() != inputs.length) {
          String refusal =
              "The %d tasks of a barrier must all run at once, but %s would run %d. Put a shuffle"
                  + " between the barrier and union, coalesce, take or first.";
          throw Unchecked.rethrow(
              new SparkException(refusal.formatted(node.partitionCount(), name, inputs.length)));
        }
      }
    }
    return found;
  }

  private void traceCaches(List<Node<?>> nodes) {
    Map<Integer, BitSet> origins = new HashMap<>();
    for (Node<?> node : nodes) {
      BitSet derivedFrom = new BitSet();
      derivedFrom.set(shuffles.size(), node instanceof BarrierNode);
      for (Shuffle shuffle : node.shuffles()) {
        derivedFrom.set(Objects.requireNonNull(shuffles.get(shuffle.id())));
        shufflesOfNode.computeIfAbsent(node.id(), id -> new ArrayList<>(1)).add(shuffle.id());
      }
      for (Node<?> parent : node.parents()) {
        derivedFrom.or(origins.getOrDefault(parent.id(), derivedFrom));
      }
      origins.put(node.id(), derivedFrom);
      if (node.storageLevel() != null) {
        cacheOrigins.put(node.id(), derivedFrom);
      }
    }
  }

  /** The datasets that the stage computes, parents first. */
  public List<Event.Dataset> datasets() {
    return datasets;
  }

  /** The stage's last dataset, or null once the program has let go of it. */
  public Node.@Nullable Owner lastDataset() {
    return lastDataset.get();
  }

  public boolean writesShuffle() {
    return partitions == null;
  }

  public int reducers() {
    return reducers;
  }

  /** The partition that a task computes. */
  public int partition(int index) {
    return partitions == null ? index : partitions[index];
  }

  /** The serialized plan, which all the stage's tasks share. */
  public byte[] bytes() {
    return bytes;
  }

  /** The serialized input of one task. */
  public byte[] inputBytes(int index) {
    return inputs[index].bytes();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int taskCount() {
    return inputs.length;
  }

  @Override
  public List<Integer> inputShuffles() {
    return List.copyOf(shuffles.keySet());
  }

  @Override
  public boolean barrier() {
    return barrier;
  }

  @Override
  public List<String> preferredHosts(int index) {
    return inputs[index].hosts();
  }

  @Override
  public List<CachedPartitionId> cachedAncestors(int index) {
    List<PartitionId> cached = inputs[index].cached();
    if (cached.isEmpty()) {
      return List.of();
    }
    List<CachedPartitionId> ancestors = new ArrayList<>(cached.size());
    for (PartitionId id : cached) {
      ancestors.add(new CachedPartitionId(id.node(), id.partition()));
    }
    return ancestors;
  }

  @Override
  public Set<Integer> cachesDerivedFrom(int shuffleId) {
    return cachesWithOrigin(Objects.requireNonNull(shuffles.get(shuffleId)));
  }

  @Override
  public Set<Integer> shufflesRead(Set<Integer> uncachedDatasets) {
    Set<Integer> read = new HashSet<>();
    Set<Integer> reached = new HashSet<>(List.of(datasets.get(datasets.size() - 1).id()));
    for (int position = datasets.size() - 1; position >= 0; position--) {
      Event.Dataset dataset = datasets.get(position);
      boolean cached =
          cacheOrigins.containsKey(dataset.id()) && !uncachedDatasets.contains(dataset.id());
      if (reached.contains(dataset.id()) && !cached) {
        reached.addAll(dataset.parentIds());
        read.addAll(shufflesOfNode.getOrDefault(dataset.id(), List.of()));
      }
    }
    return read;
  }

  @Override
  public Set<Integer> cachesAfterBarrier() {
    return cachesWithOrigin(shuffles.size());
  }

  @Override
  public List<Pin.Use> pins() {
    return pins;
  }

  private Set<Integer> cachesWithOrigin(int position) {
    Set<Integer> derived = new HashSet<>();
    for (Map.Entry<Integer, BitSet> cache : cacheOrigins.entrySet()) {
      if (cache.getValue().get(position)) {
        derived.add(cache.getKey());
      }
    }
    return derived;
  }
}
