package dev.heddle.dataflow.task;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.context.PartitionId;
import dev.heddle.dataflow.lineage.Lineage;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.lineage.Shuffle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One stage, with its closures as they were when it was planned. Planning and {@link #input} run
 * the user's code, and may throw anything. A plan keeps its lineage reachable, but not the shuffle
 * that it writes.
 */
public final class StagePlan {
  private static final byte[] NO_SPLITS = {};

  /**
   * What is particular to the task for one partition.
   *
   * @param cached the partitions of cached nodes that it may read, nearest first
   * @param hosts where its source's data is stored
   */
  public record Input(byte[] bytes, List<PartitionId> cached, List<String> hosts) {}

  private final Node<?> last;
  private final List<Node<?>> nodes;
  private final Codec records;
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
    }
    this.last = last;
    this.records = codecs.records();
    this.closures = closures;
    this.bytes = codecs.encodeClosure(new StageBody(Lineage.toSend(last), action));
  }

  public static <T> StagePlan forResult(Node<T> node, PartitionAction<T, ?> action, Codecs codecs) {
    return new StagePlan(node, action, action, codecs);
  }

  public static StagePlan forShuffle(Shuffle shuffle, Codecs codecs) {
    StagePlan plan =
        new StagePlan(
            shuffle.source(),
            new StageBody.WriteShuffle<>(shuffle, shuffle.scatter()),
            shuffle.scatter(),
            codecs);
    shuffle.keepReachable(plan.nodes);
    return plan;
  }

  /** Those of the stage, parents first. */
  public List<Node<?>> nodes() {
    return nodes;
  }

  public int partitionCount() {
    return last.partitionCount();
  }

  /** The shuffles whose map stages are this stage's parents. */
  public List<Shuffle> inputShuffles() {
    return inputShuffles;
  }

  public byte[] bytes() {
    return bytes;
  }

  public Input input(int partition) {
    InputBuilder builder = new InputBuilder();
    Lineage.visitReads(last, partition, builder);
    return new Input(
        builder.splits.isEmpty() ? NO_SPLITS : records.encode(builder.splits),
        builder.cached.isEmpty() ? List.of() : builder.cached,
        builder.hosts);
  }

  private static final class InputBuilder implements Lineage.ReadVisitor {
    final List<Object> splits = new ArrayList<>();
    final List<PartitionId> cached = new ArrayList<>();
    List<String> hosts = List.of();

    @Override
    public void visit(
        Node<?> node, int partition, @Nullable Object split, List<String> sourceHosts) {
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
