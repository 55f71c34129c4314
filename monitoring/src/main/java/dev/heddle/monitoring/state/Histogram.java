package dev.heddle.monitoring.state;

import java.util.Arrays;

/** Quantiles of any number of values, to within 4%, with the least and the greatest exact. */
public final class Histogram {
  private static final int PRECISION_BITS = 4;
  private static final int STEPS = 1 << PRECISION_BITS;

  private int[] counts = new int[0];
  private long total;
  private long least = Long.MAX_VALUE;
  private long greatest;

  void add(long value) {
    int shift = Math.max(0, 63 - Long.numberOfLeadingZeros(value) - PRECISION_BITS);
    int bucket = shift * STEPS + (int) (value >> shift);
    if (bucket >= counts.length) {
      counts = Arrays.copyOf(counts, bucket + STEPS);
    }
    counts[bucket]++;
    total++;
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
  }

  /** The value that this fraction of all values does not exceed; 0 if there are none. */
  public long quantile(double fraction) {
    long rank = (long) Math.ceil(fraction * total);
    if (rank >= total) {
      return greatest;
    }
    if (rank <= 1) {
      return least;
    }
    int bucket = 0;
    for (long passed = counts[0]; passed < rank; passed += counts[bucket]) {
      bucket++;
    }
    int shift = Math.max(0, bucket / STEPS - 1);
    long middle = ((long) (bucket - shift * STEPS) << shift) + (1L << shift) / 2;
    return Math.max(least, Math.min(greatest, middle));
  }
}
