package dev.heddle.dataflow.memory;

import org.jspecify.annotations.Nullable;

/** Estimates the sizes of many values from a few of them. */
public final class SizeSampler {
  private static final int LONGEST_GAP = 1024;
  private static final long BYTES_A_SAMPLE = 1 << 20;

  private @Nullable SizeEstimator estimator;
  private long count;
  private long nextSample;
  private long latest;

  /** The size of the value, or of a recent one. The sum of these is an estimate of the total. */
  public long weigh(@Nullable Object value) {
    if (count++ == nextSample) {
      estimator = estimator == null ? new SizeEstimator() : estimator;
      latest = estimator.measure(value);
      nextSample =
          count + Math.min(Math.min(LONGEST_GAP, count / 8), BYTES_A_SAMPLE / (latest + 1));
    }
    return latest;
  }

  /** Lets go of the values that it has measured. */
  public void forget() {
    estimator = null;
  }
}
