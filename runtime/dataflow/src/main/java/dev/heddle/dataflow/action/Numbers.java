package dev.heddle.dataflow.action;

import dev.heddle.dataflow.aggregate.combine.Associative;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.util.StatCounter;

/** Summaries of a partition of numbers. */
public final class Numbers {
  private Numbers() {}

  public record AddLongs() implements Associative<Long> {
    @Override
    public Long call(Long first, Long second) {
      return first + second;
    }
  }

  public record AddDoubles() implements Function2<Double, Double, Double> {
    @Override
    public Double call(Double first, Double second) {
      return first + second;
    }
  }

  public record Statistics() implements PartitionAction<Double, StatCounter> {
    @Override
    public StatCounter apply(Iterator<Double> values, RunningTask task) {
      StatCounter counter = new StatCounter();
      values.forEachRemaining(counter::merge);
      return counter;
    }
  }

  /** A bucket holds its lower edge, and the last one its upper edge too. */
  public record Histogram(double[] edges, boolean even) implements PartitionAction<Double, long[]> {
    @Override
    public long[] apply(Iterator<Double> values, RunningTask task) {
      long[] counts = new long[edges.length - 1];
      values.forEachRemaining(
          value -> {
            if (value >= edges[0] && value <= edges[counts.length]) {
              counts[Math.min(bucket(value, counts.length), counts.length - 1)]++;
            }
          });
      return counts;
    }

    private int bucket(double value, int buckets) {
      if (even) {
        return (int) ((value - edges[0]) / (edges[buckets] - edges[0]) * buckets);
      }
      int found = Arrays.binarySearch(edges, value);
      return found >= 0 ? found : Math.max(0, -found - 2);
    }
  }
}
