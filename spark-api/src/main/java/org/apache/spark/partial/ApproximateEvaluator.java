package org.apache.spark.partial;

/** Merges the results of a job's tasks, and can say at any time what they amount to so far. */
public interface ApproximateEvaluator<U, R> {
  void merge(int partition, U result);

  R currentResult();
}
