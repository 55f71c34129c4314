package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.SourceIterator;
import dev.heddle.dataflow.lineage.Node;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** A list on the driver, cut into slices. Each task is sent only the slices that it reads. */
public final class CollectionNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;
  private final transient List<T> records;
  private final transient int slices;
  private final transient List<List<String>> hosts;

  /** The list is not copied. {@code hosts} has the preferred hosts of each slice, or is empty. */
  public CollectionNode(List<T> records, int slices, List<List<String>> hosts) {
    super(null);
    this.records = records;
    this.hosts = hosts;
    this.slices = slices;
  }

  public CollectionNode(List<T> records, int slices) {
    this(new ArrayList<>(records), slices, List.of());
  }

  /** Where slice number {@code slice} of {@code slices} even ones begins. */
  public static int sliceStart(int slice, int slices, int length) {
    return (int) ((long) slice * length / slices);
  }

  @Override
  protected int countPartitions() {
    return slices;
  }

  @Override
  protected Object split(int partition) {
    int size = records.size();
    return new ArrayList<>(
        records.subList(
            sliceStart(partition, slices, size), sliceStart(partition + 1, slices, size)));
  }

  @Override
  protected List<String> preferredHosts(int partition) {
    return hosts.isEmpty() ? List.of() : hosts.get(partition);
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) {
    return new SourceIterator<>(this.<List<T>>receivedSplit(partition, task), task);
  }
}
