package dev.heddle.examples.benchmark;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Programs whose work is mostly shuffles. */
final class KeyedPrograms {
  private KeyedPrograms() {}

  private static final class Visit implements Serializable {
    private static final long serialVersionUID = 1L;
    final long second;
    final String path;

    Visit(long second, String path) {
      this.second = second;
      this.path = path;
    }
  }

  private record Reading(int sensor, long time) implements Serializable {}

  private record Payment(String account, LocalDate day, BigDecimal amount)
      implements Serializable {}

  private static final class BySensor extends Partitioner implements Comparator<Reading> {
    private static final long serialVersionUID = 1L;

    @Override
    public int numPartitions() {
      return Data.PARTITIONS;
    }

    @Override
    public int getPartition(@Nullable Object key) {
      return key instanceof Reading reading ? reading.sensor() % Data.PARTITIONS : 0;
    }

    @Override
    public int compare(Reading first, Reading second) {
      int bySensor = Integer.compare(first.sensor(), second.sensor());
      return bySensor != 0 ? bySensor : Long.compare(first.time(), second.time());
    }
  }

  static Object sessions(Data data) {
    return data
        .accessLog()
        .mapToPair(
            line -> {
              String[] cells = line.split(" ");
              return new Tuple2<>(cells[1], new Visit(Long.parseLong(cells[0]), cells[4]));
            })
        .groupByKey()
        .map(
            user -> {
              List<Visit> visits = new ArrayList<>();
              user._2().forEach(visits::add);
              visits.sort(
                  Comparator.<Visit>comparingLong(visit -> visit.second)
                      .thenComparing(visit -> visit.path));
              int sessions = 1;
              for (int index = 1; index < visits.size(); index++) {
                sessions += visits.get(index).second - visits.get(index - 1).second > 1800 ? 1 : 0;
              }
              return sessions;
            })
        .countByValue()
        .entrySet()
        .stream()
        .mapToLong(count -> count.getKey() * count.getValue())
        .sum();
  }

  static Object secondarySort(Data data) {
    return data.pairs(
            5_000_000,
            (number, random) ->
                new Tuple2<>(
                    new Reading(random.nextInt(1000), random.nextLong()), random.nextDouble()))
        .repartitionAndSortWithinPartitions(new BySensor(), new BySensor())
        .mapPartitions(
            readings -> {
              double smoothed = 0;
              while (readings.hasNext()) {
                smoothed = 0.99 * smoothed + readings.next()._2();
              }
              return List.of(smoothed).iterator();
            })
        .collect();
  }

  static Object ledger(Data data) {
    int accounts = data.scaled(50_000);
    JavaPairRDD<Tuple2<String, YearMonth>, BigDecimal> monthly =
        data.generate(
                5_000_000,
                (number, random) ->
                    new Payment(
                        "account" + random.nextInt(accounts),
                        LocalDate.ofEpochDay(20_000 + random.nextInt(365)),
                        BigDecimal.valueOf(random.nextInt(1_000_000), 2)))
            .mapToPair(
                payment ->
                    new Tuple2<>(
                        new Tuple2<>(payment.account(), YearMonth.from(payment.day())),
                        payment.amount()))
            .foldByKey(BigDecimal.ZERO, BigDecimal::add)
            .persist(StorageLevel.MEMORY_AND_DISK());
    return List.of(
        monthly.values().reduce(BigDecimal::add),
        monthly.mapToPair(Tuple2::swap).sortByKey(false).keys().take(20));
  }

  static Object skewedJoin(Data data) {
    int products = data.scaled(1_000_000);
    JavaPairRDD<String, List<Integer>> catalogue =
        data.pairs(
            800_000,
            (number, random) ->
                new Tuple2<>(
                    "product" + number, Arrays.asList(random.nextInt(40), random.nextInt(900))));
    return new TreeMap<>(
        data.pairs(
                6_000_000,
                (number, random) ->
                    new Tuple2<>("product" + Data.skewed(random, products), random.nextInt(9)))
            .leftOuterJoin(catalogue)
            .values()
            .mapToPair(sale -> new Tuple2<>(sale._2().or(List.of(-1)).get(0), (long) sale._1()))
            .reduceByKeyLocally(Long::sum));
  }

  static Object setAlgebra(Data data) {
    int bound = data.scaled(3_000_000);
    JavaRDD<Long> first = data.generate(2_000_000, (number, random) -> random.nextLong(bound));
    JavaRDD<Long> second = data.generate(1_500_000, (number, random) -> random.nextLong(bound));
    return List.of(
        first.union(second).distinct().count(),
        first.intersection(second).count(),
        first.subtract(second).count(),
        Data.digest(
            first
                .keyBy(number -> number / 10)
                .cogroup(second.keyBy(number -> number / 10))
                .values()
                .map(both -> both._1().iterator().hasNext() ? 1 : 1000)));
  }

  static Object topPerKey(Data data) {
    int players = data.scaled(100_000);
    return data.pairs(
            8_000_000,
            (number, random) -> new Tuple2<>(random.nextInt(players), random.nextDouble()))
        .sample(false, 0.9, 7)
        .combineByKey(
            score -> keepBest(new PriorityQueue<>(), score),
            KeyedPrograms::keepBest,
            (best, more) -> {
              more.forEach(score -> keepBest(best, score));
              return best;
            })
        .map(player -> player._2().element())
        .top(10);
  }

  private static PriorityQueue<Double> keepBest(PriorityQueue<Double> best, Double score) {
    best.add(score);
    if (best.size() > 5) {
      best.remove();
    }
    return best;
  }

  /** Groups 1.6 GB on two executors of 512 MB. */
  static Object beyondMemory(Data data) {
    int keys = data.scaled(200_000);
    return Data.digest(
        data.pairs(
                4_000_000,
                (number, random) -> {
                  byte[] payload = new byte[400];
                  random.nextBytes(payload);
                  return new Tuple2<>(random.nextInt(keys), payload);
                })
            .groupByKey()
            .map(
                group -> {
                  int sum = 0;
                  for (byte[] payload : group._2()) {
                    sum += payload[399];
                  }
                  return sum * group._1();
                }));
  }
}
