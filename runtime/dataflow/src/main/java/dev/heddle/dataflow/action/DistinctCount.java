package dev.heddle.dataflow.action;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;

/** Estimates how many distinct values there are, with the sketch that Spark uses. */
public record DistinctCount<T>(int precision, int sparsePrecision)
    implements PartitionAction<T, Sketch>, Function<T, Sketch> {
  public static final double USUAL_DEVIATION = 0.05;
  private static final double SMALLEST_DEVIATION = 0.000017;

  /** A sparse precision of 0 means that the sketch is never sparse. */
  public DistinctCount {
    require(precision >= 4, "p (" + precision + ") must be >= 4");
    require(sparsePrecision <= 32, "sp (" + sparsePrecision + ") must be <= 32");
    require(
        sparsePrecision == 0 || precision <= sparsePrecision,
        "p (" + precision + ") cannot be greater than sp (" + sparsePrecision + ")");
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException("requirement failed: " + message);
    }
  }

  /** For estimates whose relative standard deviation is as given. */
  public static <T> DistinctCount<T> within(double deviation) {
    require(
        deviation > SMALLEST_DEVIATION,
        "accuracy (" + deviation + ") must be greater than 0.000017");
    return new DistinctCount<>(
        Math.max(4, (int) Math.ceil(2 * Math.log(1.054 / deviation) / Math.log(2))), 0);
  }

  public Sketch empty() {
    return new Sketch(precision, sparsePrecision);
  }

  public Aggregator<T, Sketch> aggregator() {
    return new Aggregator<>(this, new Offer<>(), new Merge());
  }

  @Override
  public Sketch apply(Iterator<T> records, RunningTask task) {
    return new Accumulation<T, Sketch>(empty(), new Offer<>()).addAll(records);
  }

  @Override
  public Sketch call(T first) {
    return new Offer<T>().call(empty(), first);
  }

  private record Offer<T>() implements Function2<Sketch, T, Sketch> {
    @Override
    public Sketch call(Sketch sketch, T value) {
      sketch.offer(value);
      return sketch;
    }
  }

  public record Merge() implements Function2<Sketch, Sketch, Sketch> {
    @Override
    public Sketch call(Sketch sketch, Sketch other) throws Exception {
      sketch.addAll(other);
      return sketch;
    }
  }

  public record Estimate() implements Function<Sketch, Long> {
    @Override
    public Long call(Sketch sketch) {
      return sketch.cardinality();
    }
  }
}
