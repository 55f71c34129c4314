package dev.heddle.api.action;

import dev.heddle.api.context.Application;
import dev.heddle.api.context.Arguments;
import dev.heddle.api.transform.Records;
import dev.heddle.dataflow.action.Accumulation;
import dev.heddle.dataflow.action.Count;
import dev.heddle.dataflow.action.Numbers;
import dev.heddle.dataflow.action.ReduceByKey;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.operator.PairFunctions;
import dev.heddle.driver.JobHandle;
import dev.heddle.types.language.Unchecked;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.BiFunction;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.distribution.RealDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.partial.ApproximateEvaluator;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;

/** The actions that estimate from the partitions that finish in time. The job then runs on. */
public final class Approximation {
  public static final double USUAL_CONFIDENCE = 0.95;
  private static final BoundedDouble UNKNOWN =
      new BoundedDouble(0, 0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  private static final int LARGE_SAMPLE = 100;

  private Approximation() {}

  public static <T> PartialResult<BoundedDouble> count(
      RDD<T> input, long timeout, double confidence) {
    return run(
        input,
        new Count<>(),
        0L,
        Long::sum,
        timeout,
        confidence,
        (count, share) -> count(count, share, confidence));
  }

  /** The last argument gives the map the form that the program wants. */
  public static <T, M> PartialResult<M> countByValue(
      RDD<T> input,
      long timeout,
      double confidence,
      java.util.function.Function<Map<T, BoundedDouble>, M> shown) {
    ReduceByKey<T, Long> action = new ReduceByKey<>(new Numbers.AddLongs());
    return run(
        Records.map(input, new PairFunctions.WithValue<>(1L)),
        action,
        new HashMap<>(),
        (counts, part) -> {
          action.addAll(counts, part);
          return counts;
        },
        timeout,
        confidence,
        (counts, share) -> {
          List<Tuple2<T, Long>> seen = new ArrayList<>();
          counts.forEach((value, count) -> seen.add(new Tuple2<>(value, count)));
          Map<T, BoundedDouble> estimates = new ResultMap<>();
          ResultMap.ofCounts(seen)
              .forEach((value, count) -> estimates.put(value, count(count, share, confidence)));
          return shown.apply(estimates);
        });
  }

  public static PartialResult<BoundedDouble> mean(
      RDD<Double> values, long timeout, double confidence) {
    return fromStatistics(
        values,
        timeout,
        confidence,
        (seen, share) ->
            share == 1
                ? exactly(seen.mean())
                : around(seen.mean(), seen.sampleVariance() / seen.count(), seen, confidence));
  }

  public static PartialResult<BoundedDouble> sum(
      RDD<Double> values, long timeout, double confidence) {
    return fromStatistics(
        values,
        timeout,
        confidence,
        (seen, share) -> share == 1 ? exactly(seen.sum()) : sum(seen, share, confidence));
  }

  private static PartialResult<BoundedDouble> fromStatistics(
      RDD<Double> values,
      long timeout,
      double confidence,
      BiFunction<StatCounter, Double, BoundedDouble> estimator) {
    return run(
        values,
        new Numbers.Statistics(),
        new StatCounter(),
        StatCounter::merge,
        timeout,
        confidence,
        estimator);
  }

  /** The estimator is given the merged results, and the share of the partitions that they cover. */
  private static <T, P, R> PartialResult<R> run(
      RDD<T> input,
      PartitionAction<T, P> action,
      P start,
      Function2<P, P, P> merge,
      long timeout,
      double confidence,
      BiFunction<P, Double, R> estimator) {
    Arguments.require(
        confidence >= 0 && confidence <= 1, "confidence (" + confidence + ") must be in [0,1]");
    int partitions = input.getNumPartitions();
    Accumulation<P, P> total = new Accumulation<>(start, merge);

    return await(
        input,
        action,
        timeout,
        new ApproximateEvaluator<P, R>() {
          private int finished;

          @Override
          public void merge(int partition, P part) {
            total.accept(part);
            finished++;
          }

          @Override
          public R currentResult() {
            return estimator.apply(
                total.result(), finished == partitions ? 1 : (double) finished / partitions);
          }
        });
  }

  /** Runs a job, and gives what the evaluator has made of it when the time is up. */
  public static <T, P, R> PartialResult<R> await(
      RDD<T> input,
      PartitionAction<T, P> action,
      long timeout,
      ApproximateEvaluator<P, R> evaluator) {
    JobHandle.ResultHandler<P> handler = evaluator::merge;
    JobHandle<P> job =
        input
            .application()
            .submit(input.node(), Application.range(0, input.getNumPartitions()), action);
    try {
      if (job.await(handler, Duration.ofMillis(timeout))) {
        return new PartialResult<>(evaluator.currentResult(), true);
      }
    } catch (InterruptedException e) {
      job.cancel("because the thread that waited for it was interrupted");
      throw Unchecked.rethrow(e);
    }
    PartialResult<R> result = new PartialResult<>(evaluator.currentResult(), false);
    job.awaitOn(input.application().background(), handler)
        .thenRun(() -> result.setFinalValue(evaluator.currentResult()))
        .exceptionally(
            wrapped -> {
              result.setFailure(
                  wrapped.getCause() instanceof Exception failure
                      ? failure
                      : new ExecutionException(wrapped.getCause()));
              return null;
            });
    return result;
  }

  private static BoundedDouble exactly(double value) {
    return new BoundedDouble(value, 1, value, value);
  }

  /** Takes the records not yet seen to be a Poisson count. */
  private static BoundedDouble count(long seen, double share, double confidence) {
    if (share == 1) {
      return exactly((double) seen);
    }
    if (seen == 0) {
      return new BoundedDouble(0, 0, 0, Double.POSITIVE_INFINITY);
    }
    double unseen = seen * (1 - share) / share;
    if (unseen > LARGE_SAMPLE) {
      double margin =
          new NormalDistribution(0, Math.sqrt(unseen))
              .inverseCumulativeProbability((1 + confidence) / 2);
      return new BoundedDouble(
          seen + unseen, confidence, seen + Math.max(0, unseen - margin), seen + unseen + margin);
    }
    PoissonDistribution rest = new PoissonDistribution(unseen);
    return new BoundedDouble(
        seen + unseen,
        confidence,
        (double) seen + rest.inverseCumulativeProbability((1 - confidence) / 2),
        (double) seen + rest.inverseCumulativeProbability((1 + confidence) / 2));
  }

  /** The rest of the sum is the product of two independent estimates: a mean and a count. */
  private static BoundedDouble sum(StatCounter seen, double share, double confidence) {
    double unseen = seen.count() * (1 - share) / share;
    double meanVariance = seen.sampleVariance() / seen.count();
    double countVariance = unseen / share;
    double variance =
        seen.mean() * seen.mean() * countVariance
            + (unseen * unseen + countVariance) * meanVariance;
    return around(seen.sum() + unseen * seen.mean(), variance, seen, confidence);
  }

  private static BoundedDouble around(
      double estimate, double variance, StatCounter seen, double confidence) {
    if (seen.count() <= 1) {
      return seen.count() == 0
          ? UNKNOWN
          : new BoundedDouble(estimate, confidence, UNKNOWN.low(), UNKNOWN.high());
    }
    RealDistribution error =
        seen.count() > LARGE_SAMPLE
            ? new NormalDistribution()
            : new TDistribution(seen.count() - 1.0);
    double margin = error.inverseCumulativeProbability((1 + confidence) / 2) * Math.sqrt(variance);
    return new BoundedDouble(estimate, confidence, estimate - margin, estimate + margin);
  }
}
