package dev.heddle.dataflow.task;

import dev.heddle.dataflow.context.PartitionId;
import dev.heddle.dataflow.context.SourceSplits;
import dev.heddle.dataflow.lineage.Lineage;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.lineage.Reads;
import dev.heddle.dataflow.lineage.Shuffle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One stage, with its closures as they were when it was planned. Planning and {@link #input} run
 * the user's code, and may throw anything. A plan keeps its lineage reachable, but not the shuffle
 * that it writes.
 */
public final class StagePlan {
  private static final byte[] NO_SPLITS = {};

  /** A task is sent a body of its own if that is this many times smaller than the stage's. */
  private static final int WORTHWHILE_SAVING = 8;

  /**
   * What is particular to the task for one partition.
   *
   * @param cached the partitions of cached nodes that it may read, nearest first
   * @param hosts where its source's data is stored
   */
  public record Input(byte[] bytes, List<PartitionId> cached, List<String> hosts) {}

  private final Node<?> last;
  private final List<Node<?>> nodes;
  private final PartitionAction<?, ?> action;
  private final Codecs codecs;
  private final Reads reads;
  private final Map<Node<?>, Integer> positions = new HashMap<>();
  private final byte[] bytes;
  private final List<Shuffle> inputShuffles = new ArrayList<>();

  /** Keeps the broadcasts that only the action or the map side's functions name. */
  @SuppressWarnings("UnusedVariable")
  private final Object closures;

  private StagePlan(Node<?> last, PartitionAction<?, ?> action, Object closures, Codecs codecs) {
    last.partitionCount();
    this.nodes = Lineage.parentsFirst(last, node -> true);
    for (Node<?> node : nodes) {
      node.partitionCount();
      inputShuffles.addAll(node.shuffles());
      positions.put(node, positions.size());
    }
    this.last = last;
    this.action = action;
    this.codecs = codecs;
    this.reads = new Reads(last);
    this.closures = closures;
    this.bytes = encodeBody(nodes);
  }

  public static <T> StagePlan forResult(Node<T> node, PartitionAction<T, ?> action, Codecs codecs) {
    return new StagePlan(node, action, action, codecs);
  }

  public static StagePlan forShuffle(Shuffle shuffle, Codecs codecs) {
    StagePlan plan =
        new StagePlan(
            shuffle.source(),
            new StageBody.WriteShuffle<>(shuffle, shuffle.mapSide()),
            shuffle.mapSide(),
            codecs);
    shuffle.keepReachable(plan.nodes);
    return plan;
  }

  /** The stage's nodes, parents first. */
  public List<Node<?>> nodes() {
    return nodes;
  }

  public int partitionCount() {
    return last.partitionCount();
  }

  /** The partitions of the shuffle that it writes, or 0 if it writes none. */
  public int reducers() {
    return action instanceof StageBody.WriteShuffle<?> writing ? writing.shuffle().reducers() : 0;
  }

  /** The shuffles whose map stages are this stage's parents. */
  public List<Shuffle> inputShuffles() {
    return inputShuffles;
  }

  public byte[] bytes() {
    return bytes;
  }

  private byte[] encodeBody(List<Node<?>> parentsFirst) {
    return codecs.encodeClosure(new StageBody(parentsFirst.toArray(new Node<?>[0]), action));
  }

  /**
   * Sends a task of a wide union only the nodes that it reads, to spare it decoding the rest. They
   * are serialized together, so that their functions still share the objects that they share here.
   */
  private void addOwnBody(InputBuilder builder) {
    if (builder.read.size() < nodes.size() / WORTHWHILE_SAVING) {
      List<Node<?>> read = new ArrayList<>(builder.read);
      read.retainAll(positions.keySet());
      read.sort(Comparator.comparing(positions::get));
      byte[] body = encodeBody(read);
      if (body.length < bytes.length / WORTHWHILE_SAVING) {
        builder.splits.addAll(0, List.of(SourceSplits.OWN_BODY, 0, body));
      }
    }
  }

  public Input input(int partition) {
    InputBuilder builder = new InputBuilder();
    reads.visit(partition, builder);
    addOwnBody(builder);
    return new Input(
        builder.splits.isEmpty() ? NO_SPLITS : codecs.records().encode(builder.splits),
        builder.cached.isEmpty() ? List.of() : builder.cached,
        builder.hosts);
  }

  private static final class InputBuilder implements Reads.Visitor {
    final Set<Node<?>> read = new HashSet<>();
    final List<Object> splits = new ArrayList<>();
    final List<PartitionId> cached = new ArrayList<>();
    List<String> hosts = List.of();

    @Override
    public void visit(
        Node<?> node, int partition, @Nullable Object split, List<String> sourceHosts) {
      read.add(node);
      if (split != null) {
        Collections.addAll(splits, node.id(), partition, split);
      }
      if (node.storageLevel() != null) {
        cached.add(new PartitionId(node.id(), partition));
      }
      if (hosts.isEmpty()) {
        hosts = sourceHosts;
      }
    }
  }
}
