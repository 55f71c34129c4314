package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import org.apache.spark.SparkException;

/** Stands for a lineage that was dropped once its partitions had been cached. */
public final class ForgottenNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  private final int dataset;
  private final int partitions;

  public ForgottenNode(Node<T> cached) {
    super(null);
    this.dataset = cached.id();
    this.partitions = cached.partitionCount();
  }

  @Override
  protected int countPartitions() {
    return partitions;
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) throws SparkException {
    throw new SparkException(
        "Checkpoint block rdd_"
            + dataset
            + "_"
            + partition
            + " not found: its executor is gone, or the RDD was"
            + " unpersisted. Use checkpoint() instead of localCheckpoint() to survive that.");
  }
}
