package dev.heddle.dataflow.sampling;

import java.util.Random;
import org.apache.commons.math3.distribution.PoissonDistribution;

/** The samplers that treat all records alike. */
public final class Samplers {
  /** Up to this rate it is cheaper to draw the gaps between chosen records. */
  private static final double SPARSE = 0.4;

  private static final double SMALLEST_DRAW = 5e-11;

  private Samplers() {}

  /** Keeps a record if its draw is from {@code lower} up to but without {@code upper}. */
  public record Band<T>(double lower, double upper) implements Sampler<T> {
    @Override
    public Draws<T> start(long seed) {
      Random random = new XorShiftRandom(seed);
      return record -> {
        double draw = random.nextDouble();
        return draw >= lower && draw < upper ? 1 : 0;
      };
    }
  }

  public record WithoutReplacement<T>(double rate) implements Sampler<T> {
    @Override
    public Draws<T> start(long seed) {
      Random random = new XorShiftRandom(seed);
      if (rate > 0 && rate <= SPARSE) {
        return new Gaps<>(random, Math.log1p(-rate), record -> 1);
      }
      return record -> rate > 0 && random.nextDouble() <= rate ? 1 : 0;
    }
  }

  public record WithReplacement<T>(double rate) implements Sampler<T> {
    @Override
    public Draws<T> start(long seed) {

      if (rate > SPARSE) {
        PoissonDistribution copies = poisson(rate, seed);
        return record -> copies.sample();
      }
      Random random = new XorShiftRandom(seed);
      double none = Math.exp(-rate);
      return new Gaps<>(random, -rate, record -> atLeastOne(none, random));
    }

    /** Knuth's Poisson draw, conditional on a result above 0. {@code none} is the chance of a 0. */
    private static int atLeastOne(double none, Random random) {
      int copies = 0;
      double product = none + (1 - none) * random.nextDouble();
      do {
        product *= random.nextDouble();
        copies++;
      } while (product > none);
      return copies;
    }
  }

  static PoissonDistribution poisson(double mean, long seed) {
    PoissonDistribution distribution = new PoissonDistribution(mean);
    distribution.reseedRandomGenerator(seed);
    return distribution;
  }

  /** A distance from the mean that a Poisson count almost never exceeds. */
  public static double poissonSpread(double mean) {
    return (mean < 6 ? 12 : mean < 16 ? 9 : 6) * Math.sqrt(mean);
  }

  private static final class Gaps<T> implements Sampler.Draws<T> {
    private final Random random;
    private final double logOfMiss;
    private final Sampler.Draws<T> chosen;
    private int toSkip;

    Gaps(Random random, double logOfMiss, Sampler.Draws<T> chosen) {
      this.random = random;
      this.logOfMiss = logOfMiss;
      this.chosen = chosen;
      drawGap();
    }

    private void drawGap() {
      toSkip = (int) (Math.log(Math.max(random.nextDouble(), SMALLEST_DRAW)) / logOfMiss);
    }

    @Override
    public int copies(T record) {
      if (toSkip > 0) {
        toSkip--;
        return 0;
      }
      int copies = chosen.copies(record);
      drawGap();
      return copies;
    }
  }
}
