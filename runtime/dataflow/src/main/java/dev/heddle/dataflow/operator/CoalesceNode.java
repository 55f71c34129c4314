package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.lineage.Node;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Each partition is some of the parent's, one after another. */
public final class CoalesceNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  /** The parent's partitions that make one partition, and the hosts on which it should run. */
  public record Bundle(int[] partitions, List<String> hosts) {}

  private final transient Supplier<List<Bundle>> bundles;

  /** The supplier is first called when the partitions are needed, and must always give the same. */
  public CoalesceNode(Node<T> parent, Supplier<List<Bundle>> bundles) {
    super(null, parent);
    this.bundles = bundles;
  }

  /** Bundles neighbouring partitions, as evenly as possible. */
  public static List<Bundle> runs(int inputs, int mostOutputs) {
    int outputs = Math.min(inputs, mostOutputs);
    List<Bundle> runs = new ArrayList<>(outputs);
    for (int run = 0; run < outputs; run++) {
      int start = CollectionNode.sliceStart(run, outputs, inputs);
      int end = CollectionNode.sliceStart(run + 1, outputs, inputs);
      runs.add(new Bundle(IntStream.range(start, end).toArray(), List.of()));
    }
    return runs;
  }

  @Override
  protected int countPartitions() {
    return bundles.get().size();
  }

  @Override
  protected void visitParentPartitions(int partition, PartitionVisitor visitor) {
    for (int input : bundles.get().get(partition).partitions()) {
      visitor.visit(parent(0), input);
    }
  }

  @Override
  protected Object split(int partition) {
    return bundles.get().get(partition).partitions();
  }

  @Override
  protected List<String> preferredHosts(int partition) {
    return bundles.get().get(partition).hosts();
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) {
    int[] inputs = receivedSplit(partition, task);
    return new Concatenation<>(
        inputs.length, index -> this.<T>parent(0).iterator(inputs[index], task));
  }

  @Override
  public boolean sharesParentSplits() {
    return false;
  }
}
