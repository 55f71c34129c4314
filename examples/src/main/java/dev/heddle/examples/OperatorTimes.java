package dev.heddle.examples;

import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * Times each family of operators, and prints its name, its seconds and an answer that must be the
 * same on every engine. Arguments: a new directory that all executors can reach, and optionally the
 * families to run.
 */
public final class OperatorTimes {
  private static final int PARTITIONS = 8;
  private static final int RECORDS = 4_000_000;

  private final JavaSparkContext context;
  private final String directory;
  private final Map<String, Supplier<Object>> families = new LinkedHashMap<>();

  private OperatorTimes(JavaSparkContext context, String directory) {
    this.context = context;
    this.directory = directory;
    addNarrow();
    addShuffles();
    addActions();
    addStorage();
  }

  public static void main(String[] args) {
    if (args.length == 0) {
      System.err.println("Usage: OperatorTimes NEW_DIRECTORY [FAMILY...]");
      System.exit(2);
    }
    try (JavaSparkContext context =
        new JavaSparkContext(new SparkConf().setAppName("OperatorTimes"))) {
      OperatorTimes times = new OperatorTimes(context, args[0]);
      // The first job waits for the executors.
      times.numbers(PARTITIONS).count();
      for (String name :
          args.length == 1
              ? List.copyOf(times.families.keySet())
              : List.of(args).subList(1, args.length)) {
        Supplier<Object> family =
            Objects.requireNonNull(
                times.families.get(name), "The families are " + times.families.keySet());
        long start = System.nanoTime();
        Object answer = family.get();
        System.out.printf(
            Locale.ROOT, "%-12s %7.3f %s%n", name, (System.nanoTime() - start) / 1e9, answer);
      }
    }
  }

  /** Random numbers below the count, so that about a third are repeats. */
  private JavaRDD<Long> numbers(int count) {
    return context
        .parallelize(IntStream.range(0, PARTITIONS).boxed().toList(), PARTITIONS)
        .flatMap(
            seed ->
                new SplittableRandom(seed + count)
                    .longs(count / PARTITIONS, 0, count)
                    .boxed()
                    .iterator());
  }

  private JavaPairRDD<Long, Long> pairs(int count) {
    return numbers(count).mapToPair(n -> new Tuple2<>(n / 8, n));
  }

  private static long sum(JavaRDD<Long> values) {
    return values.fold(0L, Long::sum);
  }

  private static long size(Iterable<?> group) {
    long size = 0;
    for (Iterator<?> values = group.iterator(); values.hasNext(); values.next()) {
      size++;
    }
    return size;
  }

  private void addNarrow() {
    families.put(
        "map",
        () ->
            sum(
                numbers(10 * RECORDS)
                    .map(n -> n * 3)
                    .filter(n -> n % 2 == 0)
                    .mapPartitions(rows -> rows)));
    families.put("union", () -> sum(numbers(4 * RECORDS).union(numbers(2 * RECORDS)).coalesce(4)));
    families.put(
        "zip",
        () ->
            sum(
                numbers(4 * RECORDS)
                    .zip(numbers(4 * RECORDS))
                    .zipWithIndex()
                    .map(row -> row._1()._2() ^ row._2())));
    families.put(
        "cartesian",
        () -> sum(numbers(6000).cartesian(numbers(4000)).map(pair -> pair._1() ^ pair._2())));
    families.put(
        "sample",
        () ->
            sum(
                numbers(4 * RECORDS)
                    .sample(false, 0.5, 1)
                    .sample(true, 0.1, 2)
                    .randomSplit(new double[] {1, 1}, 3)[0]));
    families.put(
        "stratified",
        () ->
            sum(
                numbers(RECORDS)
                    .keyBy(n -> n % 2)
                    .sampleByKeyExact(false, Map.of(0L, 0.1, 1L, 0.3), 1)
                    .values()));
    families.put("pipe", () -> sum(numbers(RECORDS).pipe("cat").map(Long::parseLong)));
  }

  private void addShuffles() {
    families.put("repartition", () -> sum(numbers(RECORDS).repartition(PARTITIONS)));
    families.put("reduceByKey", () -> sum(pairs(RECORDS).reduceByKey(Math::max).values()));
    families.put(
        "aggregate",
        () ->
            sum(
                pairs(RECORDS)
                    .aggregateByKey(
                        new long[2],
                        (sums, n) -> new long[] {sums[0] + n, sums[1] + 1},
                        (a, b) -> new long[] {a[0] + b[0], a[1] + b[1]})
                    .map(row -> row._2()[0] / row._2()[1])));
    families.put(
        "groupByKey", () -> sum(pairs(RECORDS).groupByKey().map(row -> row._1() * size(row._2()))));
    families.put(
        "cogroup",
        () ->
            sum(
                pairs(RECORDS / 2)
                    .cogroup(pairs(RECORDS / 4))
                    .values()
                    .map(groups -> size(groups._1()) * size(groups._2()))));
    families.put(
        "join",
        () ->
            sum(
                pairs(RECORDS / 2)
                    .fullOuterJoin(pairs(RECORDS / 8))
                    .values()
                    .map(row -> row._1().or(0L) - row._2().or(0L))));
    families.put("distinct", () -> sum(numbers(RECORDS).distinct()));
    families.put(
        "sets",
        () ->
            sum(
                numbers(RECORDS / 2)
                    .subtract(numbers(RECORDS / 4))
                    .intersection(numbers(RECORDS / 8))));
    families.put(
        "sort",
        () ->
            sum(
                numbers(RECORDS)
                    .sortBy(n -> n, true, PARTITIONS)
                    .zipWithIndex()
                    .map(row -> row._1() ^ row._2())));
    families.put(
        "comparator",
        () ->
            sum(
                pairs(RECORDS)
                    .repartitionAndSortWithinPartitions(
                        new HashPartitioner(PARTITIONS), Collections.reverseOrder())
                    .keys()
                    .zipWithUniqueId()
                    .map(row -> row._1() ^ row._2())));
  }

  private void addActions() {
    families.put("collect", () -> numbers(RECORDS).collect().hashCode());
    families.put("top", () -> numbers(4 * RECORDS).top(1000).hashCode());
    families.put("tree", () -> numbers(4 * RECORDS).treeAggregate(0L, Long::sum, Long::sum, 3));
    families.put("countBy", () -> numbers(4 * RECORDS).map(n -> n % 1000).countByValue().get(7L));
    families.put(
        "statistics",
        () -> Arrays.hashCode(numbers(4 * RECORDS).mapToDouble(n -> n).histogram(20)._2()));
    families.put("sketch", () -> numbers(4 * RECORDS).countApproxDistinct(0.01));
  }

  private void addStorage() {
    families.put("cache", () -> cached(StorageLevels.MEMORY_ONLY));
    families.put("cacheBytes", () -> cached(StorageLevels.MEMORY_AND_DISK_SER));
    families.put(
        "checkpoint",
        () -> {
          context.setCheckpointDir(directory + "/checkpoints");
          JavaPairRDD<Long, Long> pairs = pairs(RECORDS);
          pairs.checkpoint();
          return pairs.count() + sum(pairs.values());
        });
    families.put(
        "textFile",
        () -> {
          numbers(2 * RECORDS).saveAsTextFile(directory + "/text");
          return sum(context.textFile(directory + "/text").map(Long::parseLong));
        });
    families.put(
        "objectFile",
        () -> {
          pairs(RECORDS / 2).saveAsObjectFile(directory + "/objects");
          return sum(
              context.<Tuple2<Long, Long>>objectFile(directory + "/objects").map(Tuple2::_2));
        });
    families.put(
        "sequenceFile",
        () -> {
          numbers(RECORDS)
              .mapToPair(n -> new Tuple2<>(new LongWritable(n), new Text("value")))
              .saveAsHadoopFile(
                  directory + "/sequence",
                  LongWritable.class,
                  Text.class,
                  SequenceFileOutputFormat.class);
          return sum(
              context
                  .sequenceFile(directory + "/sequence", LongWritable.class, Text.class)
                  .map(row -> row._1().get()));
        });
  }

  private long cached(StorageLevel level) {
    JavaPairRDD<Long, Long> pairs = pairs(RECORDS / 2).persist(level);
    long total = 0;
    for (int round = 0; round < 5; round++) {
      total += sum(pairs.values());
    }
    pairs.unpersist(true);
    return total;
  }
}
