package dev.heddle.dataflow.lineage;

import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/** Applies one function, of type {@code F}, to each record of its one parent. */
public abstract class RecordWiseNode<T, R, F> extends Node<R> {
  private static final long serialVersionUID = 1L;

  private final F function;

  protected RecordWiseNode(Node<T> parent, @Nullable Partitioner partitioner, F function) {
    super(partitioner, parent);
    this.function = function;
  }

  public final F function() {
    return function;
  }

  /** The same step over another parent. */
  public abstract Node<R> over(Node<T> parent);
}
