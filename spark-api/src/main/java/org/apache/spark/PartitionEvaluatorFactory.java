package org.apache.spark;

import java.io.Serializable;

/** Is sent to tasks, each of which makes an evaluator of its own. */
public interface PartitionEvaluatorFactory<T, U> extends Serializable {
  PartitionEvaluator<T, U> createEvaluator();
}
