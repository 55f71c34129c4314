package dev.heddle.dataflow.action;

import com.clearspring.analytics.stream.cardinality.HyperLogLogPlus;
import dev.heddle.dataflow.aggregate.Aggregator;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;

/** Estimates how many distinct values there are, with the sketch that Spark uses. */
public record DistinctCount<T>(int precision)
    implements PartitionAction<T, HyperLogLogPlus>, Function<T, HyperLogLogPlus> {
  private static final double SMALLEST_DEVIATION = 0.000017;

  /** For estimates whose relative standard deviation is as given. */
  public static <T> DistinctCount<T> within(double deviation) {
    if (!(deviation > SMALLEST_DEVIATION)) {
      throw new IllegalArgumentException(
          "requirement failed: accuracy (" + deviation + ") must be greater than 0.000017");
    }
    return new DistinctCount<>(
        Math.max(4, (int) Math.ceil(2 * Math.log(1.054 / deviation) / Math.log(2))));
  }

  public HyperLogLogPlus empty() {
    return new HyperLogLogPlus(precision, 0);
  }

  public Aggregator<T, HyperLogLogPlus> aggregator() {
    return new Aggregator<>(this, new Offer<>(), new Merge());
  }

  @Override
  public HyperLogLogPlus apply(Iterator<T> records, RunningTask task) {
    return new Accumulation<T, HyperLogLogPlus>(empty(), new Offer<>()).addAll(records);
  }

  @Override
  public HyperLogLogPlus call(T first) {
    return new Offer<T>().call(empty(), first);
  }

  private record Offer<T>() implements Function2<HyperLogLogPlus, T, HyperLogLogPlus> {
    @Override
    public HyperLogLogPlus call(HyperLogLogPlus sketch, T value) {
      sketch.offer(value);
      return sketch;
    }
  }

  public record Merge() implements Function2<HyperLogLogPlus, HyperLogLogPlus, HyperLogLogPlus> {
    @Override
    public HyperLogLogPlus call(HyperLogLogPlus sketch, HyperLogLogPlus other) throws Exception {
      sketch.addAll(other);
      return sketch;
    }
  }

  public record Estimate() implements Function<HyperLogLogPlus, Long> {
    @Override
    public Long call(HyperLogLogPlus sketch) {
      return sketch.cardinality();
    }
  }
}
