package dev.heddle.programs;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** One random chain of operators, which gives the same partitions on any correct engine. */
final class Pipeline {
  private static final int MODULUS = 1_000_000;
  private static final int OPERATORS = 27;

  private final JavaSparkContext context;
  private final SplittableRandom random;
  private final Kind key;
  private final Kind value;
  private final int size;
  private final int keys;
  private final StringJoiner steps = new StringJoiner(" ");
  private JavaPairRDD<Object, Object> rows;

  /** Whether Spark may know where partitions are, and would then coalesce them by place. */
  private boolean located;

  Pipeline(JavaSparkContext context, int seed) {
    this.context = context;
    this.random = new SplittableRandom(seed);
    this.key = Kind.values()[random.nextInt(Kind.values().length)];
    this.value = Kind.values()[random.nextInt(Kind.values().length)];
    this.size = new int[] {0, 5, 40, 40, 300, 300, 2000, 20_000}[random.nextInt(8)];
    this.keys = 1 + random.nextInt(1 + size);
  }

  String run() {
    steps.add(key + "/" + value + "/" + size);
    rows = source(size);
    for (int count = 1 + random.nextInt(4); count > 0; count--) {
      int operator = random.nextInt(OPERATORS);
      steps.add("#" + operator);
      rows = operator < 14 ? byKey(operator) : byRecord(operator);
    }
    return steps
        + " "
        + Report.partitioner(rows)
        + rows.glom().map(part -> part.size() + ":" + Report.sorted(part).hashCode()).collect();
  }

  private int partitions() {
    return 1 + random.nextInt(random.nextInt(10) == 0 ? 14 : 4);
  }

  private JavaPairRDD<Object, Object> source(int count) {
    List<Tuple2<Object, Object>> pairs = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      pairs.add(new Tuple2<>(key.of(random.nextInt(keys)), value.of(random.nextInt(4))));
    }
    JavaPairRDD<Object, Object> source = context.parallelizePairs(pairs, partitions());
    return random.nextInt(4) == 0 ? source.partitionBy(new HashPartitioner(partitions())) : source;
  }

  /** Has few rows for each key, so that joins stay small. */
  private JavaPairRDD<Object, Object> other() {
    return source(1 + keys / 2);
  }

  private JavaPairRDD<Object, Object> byKey(int operator) {
    Kind kind = value;
    Function2<Object, Object, Object> greater = (a, b) -> kind.number(a) > kind.number(b) ? a : b;
    Function2<Long, Object, Long> add = (sum, next) -> sum + kind.number(next);
    return switch (operator) {
      case 0 -> rows.reduceByKey(greater);
      case 1 -> rows.foldByKey(kind.of(1), partitions(), greater);
      case 2 -> digest(rows.aggregateByKey(0L, add, Long::sum));
      case 3 ->
          digest(
              rows.combineByKey(
                  first -> kind.number(first),
                  add,
                  Long::sum,
                  new HashPartitioner(partitions()),
                  random.nextBoolean(),
                  null));
      case 4 -> digest(rows.groupByKey());
      case 5 -> digest(rows.join(other()));
      case 6 -> digest(present(rows).leftOuterJoin(present(other()), partitions()));
      case 7 -> digest(present(other()).rightOuterJoin(present(rows)));
      case 8 -> digest(present(rows).fullOuterJoin(present(other())));
      case 9 -> digest(rows.cogroup(other(), rows));
      case 10 -> rows.subtractByKey(other());
      case 11 -> rows.partitionBy(new HashPartitioner(partitions()));
      case 12 ->
          keysInOrder(
              rows.repartitionAndSortWithinPartitions(
                  new HashPartitioner(partitions()), new ByNumber(key)));
      default -> sort();
    };
  }

  private JavaPairRDD<Object, Object> byRecord(int operator) {
    Kind keyKind = key;
    Kind kind = value;
    int range = keys;
    return switch (operator) {
      case 14 -> rows.filter(pair -> kind.number(pair._2()) % 3 != 1);
      case 15 ->
          rows.mapToPair(
              pair ->
                  new Tuple2<>(
                      keyKind.of((keyKind.number(pair._1()) + kind.number(pair._2())) % range),
                      pair._2()));
      case 16 ->
          rows.flatMapValues(
              each -> Collections.nCopies((int) kind.number(each) % 3, each).iterator());
      case 17 -> random.nextBoolean() ? rows.distinct() : rows.distinct(partitions());
      case 18 -> rows.union(random.nextBoolean() ? rows : other());
      case 19 -> rows.intersection(other());
      case 20 -> rows.subtract(other());
      case 21 -> located ? rows : rows.coalesce(partitions());
      case 22 -> settled().repartition(partitions());
      case 23 -> settled().sample(random.nextBoolean(), random.nextDouble(), random.nextLong());
      case 24 ->
          numbered(
              random.nextBoolean() ? settled().zipWithUniqueId() : ran(settled().zipWithIndex()));
      case 25 ->
          digest(
              rows.cartesian(context.parallelize(List.of(1, 2, 3), 2))
                  .mapToPair(
                      row -> new Tuple2<>(row._1()._1(), new Tuple2<>(row._1()._2(), row._2()))));
      default -> cached();
    };
  }

  private <R> R ran(R result) {
    located = true;
    return result;
  }

  private JavaPairRDD<Object, Object> cached() {
    JavaPairRDD<Object, Object> kept =
        rows.filter(pair -> true).persist(ValueTour.levels().get(1 + random.nextInt(11)));
    steps.add(ran(kept.count()).toString());
    return kept;
  }

  /** Range bounds come from a sample, so they are the same only if it holds every key. */
  private JavaPairRDD<Object, Object> sort() {
    int count = partitions();
    boolean ascending = random.nextBoolean();
    List<Integer> sizes = ran(rows.glom().map(List::size).collect());
    JavaPairRDD<Object, Object> sorted =
        key.isComparable()
            ? rows.sortByKey(ascending, count)
            : rows.sortByKey(new ByNumber(key), ascending, count);
    steps.add(Integer.toString(Report.render(sorted.keys().collect()).hashCode()));
    return Collections.max(sizes) * sizes.size() <= 60 * count && Collections.max(sizes) < 100
        ? sorted
        : sorted.partitionBy(new HashPartitioner(count));
  }

  private JavaPairRDD<Object, Object> keysInOrder(JavaPairRDD<Object, Object> sorted) {
    steps.add(Integer.toString(Report.render(ran(sorted.keys().collect())).hashCode()));
    return sorted;
  }

  /** Fixes the order within partitions, which a shuffle leaves open. */
  private JavaPairRDD<Object, Object> settled() {
    Kind keyKind = key;
    Kind kind = value;
    return rows.mapPartitionsToPair(
        part ->
            Report.drain(part).stream()
                .sorted(
                    Comparator.comparingLong(
                        pair -> keyKind.number(pair._1()) * MODULUS + kind.number(pair._2())))
                .iterator(),
        true);
  }

  private JavaPairRDD<Object, Object> numbered(JavaPairRDD<Tuple2<Object, Object>, Long> numbered) {
    return digest(
        numbered.mapToPair(
            row -> new Tuple2<>(row._1()._1(), new Tuple2<>(row._1()._2(), row._2()))));
  }

  /** Spark's outer joins refuse null values. */
  private static JavaPairRDD<Object, Object> present(JavaPairRDD<Object, Object> pairs) {
    return pairs.filter(pair -> pair._2() != null);
  }

  /** Makes values of any type ordinary ones again. */
  private JavaPairRDD<Object, Object> digest(JavaPairRDD<Object, ?> pairs) {
    Kind kind = value;
    return pairs.mapValues(each -> kind.of(Math.floorMod(Report.render(each).hashCode(), MODULUS)));
  }

  private record ByNumber(Kind kind) implements Comparator<Object>, Serializable {
    @Override
    public int compare(Object first, Object second) {
      return Long.compare(kind.number(first), kind.number(second));
    }
  }
}
