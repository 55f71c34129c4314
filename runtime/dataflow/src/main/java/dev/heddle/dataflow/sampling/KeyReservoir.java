package dev.heddle.dataflow.sampling;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.memory.SizeEstimator;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import scala.Product2;

/**
 * A uniform sample of a partition's keys, in random order. Random numbers are drawn only when a key
 * is kept (Li's algorithm L).
 *
 * @param fewest how many keys are kept however large they are
 * @param most how many keys are kept if they are small
 */
public record KeyReservoir<K>(int fewest, int most)
    implements PartitionAction<Product2<K, ?>, KeyReservoir.Sample<K>> {
  private static final long MOST_BYTES = 8 << 20;

  /** The keys kept, and how many there were. */
  public record Sample<K>(List<K> keys, long population) implements Serializable {}

  /** Cuts a reservoir down to a share of the population, but to no fewer keys than given. */
  public record Draw<K>(int fewest, double share) implements PartitionAction<Sample<K>, Sample<K>> {
    @Override
    public Sample<K> apply(Iterator<Sample<K>> only, RunningTask task) {
      Sample<K> all = only.next();
      double wanted = Math.max(fewest, Math.ceil(share * all.population()));
      List<K> keys = all.keys().subList(0, (int) Math.min(wanted, all.keys().size()));
      return new Sample<>(new ArrayList<>(keys), all.population());
    }
  }

  @Override
  public Sample<K> apply(Iterator<Product2<K, ?>> pairs, RunningTask task) {
    Random random = new XorShiftRandom(task.partitionId());
    Filling filling = new Filling(random);
    pairs.forEachRemaining(filling);
    Collections.shuffle(filling.keys, random);
    return new Sample<>(filling.keys, filling.seen);
  }

  private final class Filling implements Consumer<Product2<K, ?>> {
    private final Random random;
    private final List<K> keys = new ArrayList<>();
    private final SizeEstimator estimator = new SizeEstimator();
    private long bytes;
    private boolean full;
    private long seen;
    private long nextKept;
    private double chance = 1;

    Filling(Random random) {
      this.random = random;
    }

    @Override
    public void accept(Product2<K, ?> pair) {
      if (seen++ == nextKept) {
        keep(pair._1());
      }
    }

    private void keep(K key) {
      if (full) {
        keys.set(random.nextInt(keys.size()), key);
      } else {
        keys.add(key);
        bytes += estimator.measure(key);
        full = keys.size() >= (bytes > MOST_BYTES ? fewest : most);
      }
      nextKept = seen;
      if (full) {
        chance *= Math.exp(Math.log(1 - random.nextDouble()) / keys.size());
        nextKept += (long) (Math.log(1 - random.nextDouble()) / Math.log1p(-chance));
      }
    }
  }
}
