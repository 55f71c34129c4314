package dev.heddle.dataflow.sampling;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.function.DoubleConsumer;
import org.apache.commons.math3.distribution.PoissonDistribution;
import scala.Tuple2;

/**
 * Samples each key at a rate of its own. Some copies of a record are certain to be kept. Others
 * draw a random ticket, and are kept if the ticket is below their key's threshold. An exact sample
 * first surveys the tickets, to find the thresholds that give the sizes wanted.
 */
public record StratifiedSampler<K, V>(boolean replacing, Map<K, Stratum> strata)
    implements Sampler<Tuple2<K, V>> {
  /** The rates of certain and of ticketed copies. */
  public record Stratum(double certain, double ticketed, double threshold) implements Serializable {
    public static Stratum atRate(double rate) {
      return new Stratum(rate, 0, 0);
    }

    /**
     * Rates at which the certain copies almost surely fall short of the size, and all exceed it.
     */
    public static Stratum around(double size, long population) {
      double lower = Math.max(size - Samplers.poissonSpread(size), 1e-15);
      double upper = Math.max(size + Samplers.poissonSpread(size), 1e-10);
      return new Stratum(lower / population, (upper - lower) / population, 0);
    }

    public Stratum yielding(long size, Survey survey) {
      return new Stratum(certain, ticketed, survey.threshold(size));
    }
  }

  /** What was drawn for one key. */
  public static final class Survey implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<Double> tickets = new ArrayList<>();
    private long certain;
    private long population;

    public Survey merge(Survey other) {
      certain += other.certain;
      population += other.population;
      tickets.addAll(other.tickets);
      return this;
    }

    /** The threshold that admits just enough tickets to bring the certain copies up to the size. */
    private double threshold(long size) {
      int missing = (int) Math.min(size - certain, tickets.size());
      Collections.sort(tickets);
      return missing <= 0 ? 0 : Math.nextUp(tickets.get(missing - 1));
    }

    /** For a survey by {@link Ranking}: keeps the records with the lowest draws. */
    public Stratum lowest(double fraction) {
      long size = (long) Math.ceil(population * fraction);
      return Stratum.atRate(size >= population ? 1 : threshold(size));
    }
  }

  /** Makes the draws that a sample with this seed would. */
  public record Surveying<K, V>(StratifiedSampler<K, V> sampler, long seed)
      implements PartitionAction<Tuple2<K, V>, Map<K, Survey>> {
    @Override
    public Map<K, Survey> apply(Iterator<Tuple2<K, V>> pairs, RunningTask task) {
      Lottery lottery = new Lottery(sampler.replacing(), seed + task.partitionId());
      Map<K, Survey> surveys = new HashMap<>();
      pairs.forEachRemaining(
          pair -> {
            Survey survey = surveys.computeIfAbsent(pair._1(), key -> new Survey());
            survey.certain += lottery.draw(sampler.stratum(pair._1()), survey.tickets::add);
          });
      return surveys;
    }
  }

  /**
   * Makes the draws that a sample without replacement would. It needs no counts beforehand, since
   * it narrows each key's rates as its records come.
   */
  public record Ranking<K, V>(Map<K, Double> fractions, long seed)
      implements PartitionAction<Tuple2<K, V>, Map<K, Survey>> {
    @Override
    public Map<K, Survey> apply(Iterator<Tuple2<K, V>> pairs, RunningTask task) {
      Lottery lottery = new Lottery(false, seed + task.partitionId());
      Map<K, Survey> surveys = new HashMap<>();
      pairs.forEachRemaining(
          pair -> {
            Survey survey = surveys.computeIfAbsent(pair._1(), key -> new Survey());
            double size = Math.ceil(++survey.population * require(fractions, pair._1()));
            survey.certain +=
                lottery.draw(Stratum.around(size, survey.population), survey.tickets::add);
          });
      return surveys;
    }
  }

  private Stratum stratum(K key) {
    return require(strata, key);
  }

  public static <K, T> T require(Map<K, T> byKey, K key) {
    T found = byKey.get(key);
    if (found == null) {
      throw new NoSuchElementException("key not found: " + key + ". Every key needs a fraction.");
    }
    return found;
  }

  @Override
  public Draws<Tuple2<K, V>> start(long seed) {
    Lottery lottery = new Lottery(replacing, seed);
    return pair -> {
      Stratum stratum = stratum(pair._1());
      int[] winners = {0};
      return lottery.draw(stratum, ticket -> winners[0] += ticket < stratum.threshold() ? 1 : 0)
          + winners[0];
    };
  }

  private static final class Lottery {
    private final boolean replacing;
    private final long seed;
    private final Random uniform;
    private final Map<Double, PoissonDistribution> byMean = new HashMap<>();

    Lottery(boolean replacing, long seed) {
      this.replacing = replacing;
      this.seed = seed;
      this.uniform = new XorShiftRandom(seed);
    }

    /** Gives the number of certain copies of one record. */
    int draw(Stratum stratum, DoubleConsumer tickets) {
      if (!replacing) {
        double draw = uniform.nextDouble();
        if (draw >= stratum.certain() && draw < stratum.certain() + stratum.ticketed()) {
          tickets.accept(draw);
        }
        return draw < stratum.certain() ? 1 : 0;
      }
      int certain = poisson(stratum.certain());
      for (int count = poisson(stratum.ticketed()); count > 0; count--) {
        tickets.accept(uniform.nextDouble());
      }
      return certain;
    }

    private int poisson(double mean) {
      return mean <= 0
          ? 0
          : byMean.computeIfAbsent(mean, absent -> Samplers.poisson(mean, seed)).sample();
    }
  }
}
