package dev.heddle.dataflow.lineage;

/** A node that applies one function to each record of its one parent. */
public interface RecordWise<T, R> {
  Object function();

  /** The same step over another parent. */
  Node<R> over(Node<T> parent);
}
