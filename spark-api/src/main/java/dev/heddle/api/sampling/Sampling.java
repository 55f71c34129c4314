package dev.heddle.api.sampling;

import dev.heddle.api.action.Aggregation;
import dev.heddle.api.action.Retrieval;
import dev.heddle.api.context.Arguments;
import dev.heddle.api.lineage.PinnedRDD;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.lineage.Step;
import dev.heddle.api.transform.Pairs;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.operator.PartitionsNode;
import dev.heddle.dataflow.sampling.SampleNode;
import dev.heddle.dataflow.sampling.Sampler;
import dev.heddle.dataflow.sampling.Samplers;
import dev.heddle.dataflow.sampling.StratifiedSampler;
import dev.heddle.dataflow.sampling.StratifiedSampler.Stratum;
import dev.heddle.dataflow.sampling.StratifiedSampler.Survey;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/** Random samples. For the same seed and input they hold the same rows as Spark's. */
public final class Sampling {
  private static final double ROUNDING = 1e-6;

  /** The chance that a sample for a given size falls short, and is drawn again. */
  private static final double SHORTFALL_CHANCE = 1e-4;

  private Sampling() {}

  public static long anySeed() {
    return ThreadLocalRandom.current().nextLong();
  }

  public static <T> RDD<T> sample(RDD<T> input, boolean replacing, double fraction, long seed) {
    Arguments.require(fraction >= 0, "Fraction must be nonnegative, but got " + fraction);
    Arguments.require(
        replacing || fraction <= 1 + ROUNDING,
        "Sampling fraction (" + fraction + ") must be on interval [0, 1]");
    Supplier<Node<T>> operator =
        () ->
            replacing && fraction == 0
                ? new PartitionsNode<>(
                    input.node(), (partition, records) -> Collections.emptyIterator(), true)
                : new SampleNode<>(
                    input.node(),
                    replacing
                        ? new Samplers.WithReplacement<>(fraction)
                        : new Samplers.WithoutReplacement<>(fraction),
                    seed,
                    true);
    return new Step.PartitionwiseSampledRDD<>(
        Recipe.oneToOne(List.of(input), input.elementClassTag(), operator));
  }

  /** Samples {@code pinned}, but shows {@code shown}, which has the same records, as the parent. */
  private static <T> RDD<T> drawn(RDD<T> shown, RDD<T> pinned, Sampler<T> sampler, long seed) {
    return Recipe.step(
        shown,
        shown.elementClassTag(),
        () -> new SampleNode<>(pinned.node(), sampler, seed, false));
  }

  public static <T> List<RDD<T>> split(RDD<T> rows, double[] weights, long seed) {
    RDD<T> input = PinnedRDD.of(rows);
    double total = 0;
    for (double weight : weights) {
      Arguments.require(
          weight >= 0, "Weights must be nonnegative, but got " + Arrays.toString(weights));
      total += weight;
    }
    Arguments.require(
        total > 0, "Sum of weights must be positive, but got " + Arrays.toString(weights));
    List<RDD<T>> parts = new ArrayList<>();
    double lower = 0;
    for (double weight : weights) {
      double upper = lower + weight / total;
      parts.add(drawn(rows, input, new Samplers.Band<>(lower, upper), seed));
      lower = upper;
    }
    return parts;
  }

  /** The records whose draws lie between two bounds: one part of a {@link #split}. */
  public static <T> RDD<T> band(RDD<T> rows, double lower, double upper, long seed) {
    return drawn(rows, PinnedRDD.of(rows), new Samplers.Band<>(lower, upper), seed);
  }

  public static <T> List<T> take(RDD<T> rows, boolean replacing, int size, long seed) {
    RDD<T> input = PinnedRDD.of(rows);
    Arguments.require(size >= 0, "Negative number of elements requested");
    long population = size == 0 ? 0 : input.count();
    if (population == 0) {
      return new ArrayList<>();
    }
    Random random = new Random(seed);
    List<T> drawn;
    if (!replacing && size >= population) {
      drawn = Retrieval.collect(input);
    } else {
      double rate = sufficientRate(size, population, replacing);
      do {
        drawn = Retrieval.collect(sample(input, replacing, rate, random.nextInt()));
      } while (drawn.size() < size);
    }
    Collections.shuffle(drawn, random);
    return new ArrayList<>(drawn.subList(0, Math.min(size, drawn.size())));
  }

  private static double sufficientRate(int size, long population, boolean replacing) {
    if (replacing) {
      return (size + Samplers.poissonSpread(size)) / population;
    }
    double rate = (double) size / population;
    double margin = -Math.log(SHORTFALL_CHANCE) / population;
    return Math.min(1, rate + margin + Math.sqrt(margin * margin + 2 * margin * rate));
  }

  public static <K, V> RDD<Tuple2<K, V>> byKey(
      RDD<Tuple2<K, V>> pairs, boolean replacing, Map<K, Double> fractions, long seed) {
    Map<K, Stratum> strata = new HashMap<>();
    nonNegative(fractions).forEach((key, rate) -> strata.put(key, Stratum.atRate(rate)));
    return drawn(pairs, pairs, new StratifiedSampler<>(replacing, strata), seed);
  }

  /** Each key gets its fraction of its count, rounded up. Surveys the input at once. */
  public static <K, V> RDD<Tuple2<K, V>> byKeyExactly(
      RDD<Tuple2<K, V>> rows, boolean replacing, Map<K, Double> fractions, long seed) {
    RDD<Tuple2<K, V>> pairs = PinnedRDD.of(rows);
    Map<K, Double> rates = new HashMap<>(nonNegative(fractions));
    Map<K, Stratum> strata = new HashMap<>();
    StratifiedSampler<K, V> sampler = new StratifiedSampler<>(replacing, strata);
    if (replacing) {
      Map<K, Long> sizes = new HashMap<>();
      for (Tuple2<K, Long> count :
          Aggregation.counts(Pairs.keys(pairs, ScalaCollections.anyTag()))) {
        long size = (long) Math.ceil(count._2() * StratifiedSampler.require(rates, count._1()));
        sizes.put(count._1(), size);
        strata.put(count._1(), Stratum.around(size, count._2()));
      }
      Map<K, Survey> surveys = survey(pairs, new StratifiedSampler.Surveying<>(sampler, seed));
      strata.replaceAll(
          (key, stratum) ->
              stratum.yielding(
                  StratifiedSampler.require(sizes, key), StratifiedSampler.require(surveys, key)));
    } else {
      survey(pairs, new StratifiedSampler.Ranking<>(rates, seed))
          .forEach(
              (key, survey) ->
                  strata.put(key, survey.lowest(StratifiedSampler.require(rates, key))));
      pairs.application().datasets().skipIds(1);
    }
    return drawn(rows, pairs, sampler, seed);
  }

  private static <K, V> Map<K, Survey> survey(
      RDD<Tuple2<K, V>> pairs, PartitionAction<Tuple2<K, V>, Map<K, Survey>> action) {
    Map<K, Survey> surveys = new HashMap<>();
    pairs
        .application()
        .run(
            pairs.node(),
            action,
            (index, part) -> part.forEach((key, more) -> surveys.merge(key, more, Survey::merge)));
    return surveys;
  }

  private static <K> Map<K, Double> nonNegative(Map<K, Double> fractions) {
    fractions.values().forEach(rate -> Arguments.require(rate >= 0, "Negative sampling rates."));
    return fractions;
  }
}
