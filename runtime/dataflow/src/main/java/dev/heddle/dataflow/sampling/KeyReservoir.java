package dev.heddle.dataflow.sampling;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import scala.Product2;

/** A uniform sample of a partition's keys. It draws only when it keeps one (Li's algorithm L). */
public record KeyReservoir<K>(int capacity)
    implements PartitionAction<Product2<K, ?>, KeyReservoir.Sample<K>> {
  /** The keys kept, how many there were, and how many records were read from files for them. */
  public record Sample<K>(List<K> keys, long population, long inputRecords)
      implements Serializable {}

  @Override
  public Sample<K> apply(Iterator<Product2<K, ?>> pairs, RunningTask task) {
    Filling filling = new Filling(new XorShiftRandom(task.partitionId()));
    pairs.forEachRemaining(filling);
    return new Sample<>(filling.keys, filling.seen, task.metrics().inputRecords);
  }

  private final class Filling implements Consumer<Product2<K, ?>> {
    private final Random random;
    private final List<K> keys = new ArrayList<>();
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
      if (keys.size() < capacity) {
        keys.add(key);
      } else {
        keys.set(random.nextInt(capacity), key);
      }
      nextKept = seen;
      if (keys.size() == capacity) {
        chance *= Math.exp(Math.log(1 - random.nextDouble()) / capacity);
        nextKept += (long) (Math.log(1 - random.nextDouble()) / Math.log1p(-chance));
      }
    }
  }
}
