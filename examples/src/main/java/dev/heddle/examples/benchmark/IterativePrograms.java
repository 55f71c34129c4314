package dev.heddle.examples.benchmark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** Programs that run many jobs, over cached and broadcast data. */
final class IterativePrograms {
  private static final int FEATURES = 20;

  private IterativePrograms() {}

  private record Example(double label, double[] features) implements Serializable {}

  /** Spreads the lowest label through a graph. The lineage grows with each round. */
  static Object components(Data data) {
    int vertices = data.scaled(100_000);
    JavaPairRDD<Integer, Integer> edges =
        data.pairs(
            120_000,
            (number, random) -> new Tuple2<>(random.nextInt(vertices), random.nextInt(vertices)));
    edges =
        edges
            .union(edges.mapToPair(Tuple2::swap))
            .partitionBy(new HashPartitioner(Data.PARTITIONS))
            .cache();
    JavaPairRDD<Integer, Integer> labels =
        edges.keys().distinct().mapToPair(vertex -> new Tuple2<>(vertex, vertex));
    List<Long> sums = new ArrayList<>();
    for (int round = 0; round < 30; round++) {
      JavaPairRDD<Integer, Integer> next =
          JavaPairRDD.fromJavaRDD(edges.join(labels).values())
              .union(labels)
              .reduceByKey(Math::min, Data.PARTITIONS)
              .cache();
      sums.add(Data.digest(next.values()));
      labels.unpersist(false);
      labels = next;
    }
    return sums;
  }

  /** Gradient descent over a serialized cache. Gradients are rounded, so that sums are exact. */
  static Object regression(Data data) {
    JavaRDD<Example> examples =
        data.generate(
                600_000,
                (number, random) -> {
                  double[] features = random.doubles(FEATURES).toArray();
                  return new Example(features[0] - 2 * features[1], features);
                })
            .persist(StorageLevel.MEMORY_ONLY_SER());
    double[] weights = new double[FEATURES];
    for (int round = 0; round < 20; round++) {
      Broadcast<double[]> current = data.context().broadcast(weights.clone());
      long[] gradient =
          examples.treeAggregate(
              new long[FEATURES],
              (sum, example) -> addGradient(sum, example, current.value()),
              (sum, more) -> {
                Arrays.setAll(sum, index -> sum[index] + more[index]);
                return sum;
              });
      Arrays.setAll(
          weights, index -> weights[index] - gradient[index] * 1e-7 / data.scaled(600_000));
      current.unpersist();
    }
    return Arrays.toString(weights);
  }

  private static long[] addGradient(long[] sum, Example example, double[] weights) {
    double error = -example.label();
    for (int index = 0; index < FEATURES; index++) {
      error += weights[index] * example.features()[index];
    }
    for (int index = 0; index < FEATURES; index++) {
      sum[index] += (long) (1e6 * error * example.features()[index]);
    }
    return sum;
  }

  static Object broadcastLookup(Data data) {
    Map<String, String> regions = new HashMap<>();
    data.pairs(
            1_000_000,
            (number, random) -> new Tuple2<>("user" + number, "region" + random.nextInt(50)))
        .collect()
        .forEach(user -> regions.put(user._1(), user._2()));
    Broadcast<Map<String, String>> shared = data.context().broadcast(regions);
    LongAccumulator missing = data.context().sc().longAccumulator();
    JavaRDD<String[]> visits =
        data.accessLog()
            .map(line -> line.split(" "))
            .filter(cells -> cells[2].equals("404"))
            .persist(StorageLevel.DISK_ONLY());
    visits.foreach(cells -> missing.add(shared.value().containsKey(cells[1]) ? 0 : 1));
    return List.of(
        new TreeMap<>(
            visits.keyBy(cells -> shared.value().getOrDefault(cells[1], "none")).countByKey()),
        visits.mapToDouble(cells -> Double.parseDouble(cells[3])).sum(),
        missing.value());
  }

  static Object concurrentJobs(Data data) throws InterruptedException, ExecutionException {
    JavaRDD<Integer> numbers =
        data.generate(200_000, (number, random) -> random.nextInt(1_000_000)).cache();
    List<Callable<Long>> queries = new ArrayList<>();
    for (int query = 0; query < 120; query++) {
      int divisor = query + 2;
      queries.add(
          () ->
              numbers
                  .filter(number -> number % divisor == 0)
                  .map(number -> number % 1000)
                  .distinct()
                  .count());
    }
    ExecutorService threads = Executors.newFixedThreadPool(6);
    try {
      List<Long> counts = new ArrayList<>();
      for (Future<Long> count : threads.invokeAll(queries)) {
        counts.add(count.get());
      }
      return counts;
    } finally {
      threads.shutdown();
    }
  }

  static Object fewKilobytes(Data data) {
    JavaRDD<String> words =
        data.context()
            .textFile(data.input("notes/part-00000"))
            .flatMap(line -> Arrays.asList(line.split(" ")).iterator());
    JavaPairRDD<String, Integer> counts =
        words.mapToPair(word -> new Tuple2<>(word, 1)).reduceByKey(Integer::sum);
    counts.sortByKey().saveAsTextFile(data.output());
    return List.of(
        words.first(),
        counts.lookup("w1"),
        words.takeOrdered(5),
        words.cartesian(counts.keys()).count(),
        counts.join(counts).count());
  }
}
