package dev.heddle.programs.pipelines;

import java.io.Serializable;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.storage.StorageLevel;

/** The operators that move, order or store rows, and leave them as they are. */
enum PlacingStep implements Step {
  PARTITION,
  SORT,
  SORT_WITHIN,
  REPARTITION,
  COALESCE,
  UNION,
  CACHE,
  CHECKPOINT;

  @Override
  public Rows apply(Rows rows, Pipeline pipeline) {
    Draws draws = pipeline.draws;
    JavaPairRDD<Object, Object> pairs = rows.pairs();
    return switch (this) {
      case PARTITION -> rows.with(pairs.partitionBy(draws.partitioner()));
      case SORT ->
          sort(
              rows,
              pipeline,
              (ascending, count) ->
                  rows.key().of(0) instanceof Comparable && !draws.oneIn(4)
                      ? pairs.sortByKey(ascending, count)
                      : pairs.sortByKey(comparator(rows, draws), ascending, count));
      case SORT_WITHIN ->
          sorted(
              rows,
              pairs.repartitionAndSortWithinPartitions(
                  draws.partitioner(), comparator(rows, draws)),
              pipeline);
      case REPARTITION -> {
        Rows settled = rows.settled();
        yield settled.with(settled.pairs().repartition(draws.partitions()));
      }
      case COALESCE -> pipeline.isLocated() ? rows : rows.with(pairs.coalesce(draws.partitions()));
      case UNION -> rows.with(pairs.union(draws.oneIn(2) ? pairs : draws.partnerOf(rows).pairs()));
      case CACHE -> {
        JavaPairRDD<Object, Object> kept = pairs.filter(pair -> true).persist(level(rows, draws));
        pipeline.ran(kept.count());
        yield rows.with(kept);
      }
      case CHECKPOINT -> {
        JavaPairRDD<Object, Object> kept = pairs.filter(pair -> true);
        kept.checkpoint();
        pipeline.ran(kept.count());
        yield rows.with(kept);
      }
    };
  }

  /** Where a program could tell, the level must copy and keep rows however little room there is. */
  private static StorageLevel level(Rows rows, Draws draws) {
    if (rows.value() instanceof Hostile) {
      return draws.oneOf(StorageLevels.DISK_ONLY, StorageLevels.MEMORY_AND_DISK_SER);
    }
    return draws.contextual
        ? draws.oneOf(
            StorageLevels.DISK_ONLY_2, StorageLevels.MEMORY_AND_DISK, StorageLevels.OFF_HEAP)
        : draws.oneOf(
            StorageLevels.MEMORY_ONLY, StorageLevels.MEMORY_ONLY_2, StorageLevels.MEMORY_ONLY_SER);
  }

  /** Range bounds come from a sample, so they are the same only if it holds every key. */
  static Rows sort(
      Rows rows,
      Pipeline pipeline,
      BiFunction<Boolean, Integer, JavaPairRDD<Object, Object>> sort) {
    Draws draws = pipeline.draws;
    int count = draws.partitions();
    boolean ascending = draws.oneIn(2);
    List<Integer> sizes = pipeline.ran(rows.pairs().glom().map(List::size).collect());
    Rows sorted = sorted(rows, sort.apply(ascending, count), pipeline);
    return Collections.max(sizes) * sizes.size() <= 60 * count && Collections.max(sizes) < 100
        ? sorted
        : sorted.with(sorted.pairs().partitionBy(new HashPartitioner(count)));
  }

  /** Notes the order of the keys, which a later step may hide. */
  static Rows sorted(Rows input, JavaPairRDD<Object, Object> pairs, Pipeline pipeline) {
    pipeline.ran(Digest.ofRows(pairs.keys().map(input.key()::number).collect()));
    return input.with(pairs).in(input.order().afterSorting());
  }

  /** Different keys may tie if their order is the same on both engines. */
  static Comparator<Object> comparator(Rows rows, Draws draws) {
    return new ByNumber(rows.key(), rows.order() == Order.EXACT ? draws.oneOf(1, 5) : 1);
  }

  private record ByNumber(KeyType kind, int width) implements Comparator<Object>, Serializable {
    @Override
    public int compare(Object first, Object second) {
      return Long.compare(kind.number(first) / width, kind.number(second) / width);
    }
  }
}
