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

  public CollectionNode(List<T> records, int slices) {
    super(null);
    this.records = new ArrayList<>(records);
    this.slices = slices;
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
  protected Iterator<T> compute(int partition, RunningTask task) {
    return new SourceIterator<>(this.<List<T>>receivedSplit(partition, task), task);
  }
}
