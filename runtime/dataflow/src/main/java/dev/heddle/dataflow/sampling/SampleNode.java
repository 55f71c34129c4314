package dev.heddle.dataflow.sampling;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Copies;
import dev.heddle.dataflow.iterator.FlatteningIterator;
import dev.heddle.dataflow.lineage.Node;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Random;

/** Each of the parent's records, as often as a sampler says. */
public final class SampleNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  private final Sampler<T> sampler;
  private final long seed;
  private final boolean drawsSeeds;
  private transient long[] seeds = {};

  /**
   * @param drawsSeeds whether the partitions' seeds are drawn from a generator that has the given
   *     seed, as opposed to counted up from it
   */
  public SampleNode(Node<T> parent, Sampler<T> sampler, long seed, boolean drawsSeeds) {
    super(parent.partitioner(), parent);
    this.sampler = sampler;
    this.seed = seed;
    this.drawsSeeds = drawsSeeds;
  }

  @Override
  protected int countPartitions() {
    Random random = new Random(seed);
    seeds = new long[parent(0).partitionCount()];
    Arrays.setAll(seeds, partition -> drawsSeeds ? random.nextLong() : seed + partition);
    return seeds.length;
  }

  @Override
  protected Object split(int partition) {
    return seeds[partition];
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) throws Exception {
    Sampler.Draws<T> draws = sampler.start(this.<Long>receivedSplit(partition, task));
    return new FlatteningIterator<>(
        this.<T>parent(0).iterator(partition, task),
        record -> new Copies<>(record, draws.copies(record)));
  }

  @Override
  public boolean sharesParentSplits() {
    return !drawsSeeds;
  }
}
