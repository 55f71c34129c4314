package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Submit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/**
 * An executor dies between jobs that must see the same dataset. They do, or the later one fails.
 */
class ChangedDatasetIT {
  private static final int ROWS = 20_000;
  private static final int PARTITIONS = 12;

  @TempDir Path scratch;

  private List<String> run(Class<?> program) {
    return Submit.client()
        .flags("--num-executors", 2, "--executor-memory", "512m")
        .conf("spark.executor.maxNumFailures", 10)
        .run(program, scratch.toString())
        .succeeded();
  }

  @Tag("slow")
  @Test
  void betweenActions() {
    assertThat(run(BetweenActions.class))
        .containsExactly(
            "collect after count: right",
            "zipWithIndex: refused by zipWithIndex",
            "zipWithUniqueId: refused by zipWithUniqueId",
            "a shuffle of indexed rows: refused by zipWithIndex",
            "randomSplit: refused by randomSplit",
            "randomSplit that is not read yet: right",
            "sampleByKeyExact: refused by sampleByKeyExact",
            "toLocalIterator: refused by toLocalIterator",
            "after a failed job: refused by zipWithIndex",
            "checkpointed in time: right",
            "checkpointed too late: refused by zipWithIndex",
            "a shuffle of a checkpoint: right",
            "deterministic zipWithIndex: right",
            "deterministic toLocalIterator: right");
  }

  @Tag("slow")
  @Test
  void withinAnAction() {
    assertThat(run(WithinAnAction.class))
        .containsExactly(
            "take: refused by take",
            "takeSample: refused by takeSample",
            "histogram: refused by histogram");
  }

  /** Runs the first half of every case, kills one executor, and runs the second halves. */
  static final class BetweenActions {
    private final Map<String, Callable<Boolean>> later = new LinkedHashMap<>();
    private final Datasets datasets;

    private BetweenActions(Datasets datasets) {
      this.datasets = datasets;
    }

    public static void main(String[] arguments) {
      Rendezvous place = new Rendezvous(arguments[0]);
      try (JavaSparkContext sc = new JavaSparkContext()) {
        sc.setCheckpointDir("file:" + arguments[0] + "/checkpoints");
        BetweenActions cases = new BetweenActions(new Datasets(sc, place));
        cases.beginNumbering();
        cases.beginReading();
        cases.beginCheckpoints();
        cases.beginDeterministic();
        sc.parallelize(List.of(1), 1).foreach(row -> dieOnce(place, "death"));
        cases.later.forEach(ChangedDatasetIT::report);
      }
    }

    private void beginNumbering() {
      JavaRDD<Integer> counted = datasets.erratic();
      counted.count();
      counted.take(1);
      later.put("collect after count", () -> hasEachOnce(counted.collect()));

      JavaPairRDD<Integer, Long> indexed = datasets.erratic().zipWithIndex();
      later.put("zipWithIndex", () -> hasEachOnce(indexed.values().collect()));

      JavaPairRDD<Integer, Long> unique = datasets.erratic().zipWithUniqueId();
      Map<Integer, Long> ids = unique.collectAsMap();
      later.put("zipWithUniqueId", () -> unique.collectAsMap().equals(ids));

      JavaRDD<Long> shuffled = datasets.erratic().zipWithIndex().values().repartition(4);
      shuffled.count();
      later.put("a shuffle of indexed rows", () -> hasEachOnce(shuffled.collect()));
    }

    private void beginReading() {
      JavaRDD<Integer>[] parts = datasets.erratic().randomSplit(new double[] {0.8, 0.2}, 7);
      List<Integer> train = parts[0].repartition(2).collect();
      later.put("randomSplit", () -> hasEachOnce(train, parts[1].collect().iterator()));

      JavaRDD<Integer> whole = datasets.erratic();
      JavaRDD<Integer>[] unread = whole.randomSplit(new double[] {0.8, 0.2}, 7);
      whole.count();
      later.put(
          "randomSplit that is not read yet",
          () -> hasEachOnce(unread[0].collect(), unread[1].collect().iterator()));

      JavaPairRDD<Integer, Integer> half =
          datasets.erratic().keyBy(row -> 0).sampleByKeyExact(false, Map.of(0, 0.5), 7);
      later.put("sampleByKeyExact", () -> half.count() == ROWS / 2);

      later.put("toLocalIterator", readHalf(datasets.erratic()));

      JavaRDD<Integer> failing = datasets.erratic();
      JavaPairRDD<Integer, Long> indexed = failing.zipWithIndex();
      later.put(
          "after a failed job",
          () -> {
            try {
              failing.map(row -> row / (row - row)).count();
              return false;
            } catch (Exception expected) {
              return hasEachOnce(indexed.values().collect());
            }
          });
    }

    private void beginCheckpoints() {
      JavaRDD<Integer> source = datasets.erratic();
      JavaRDD<Integer> early = source.map(row -> row);
      early.checkpoint();
      JavaPairRDD<Integer, Long> ofEarly = early.zipWithIndex();
      later.put(
          "checkpointed in time",
          () -> source.count() == ROWS && hasEachOnce(ofEarly.values().collect()));

      JavaRDD<Integer> late = datasets.erratic();
      JavaPairRDD<Integer, Long> ofLate = late.zipWithIndex();
      later.put(
          "checkpointed too late",
          () -> {
            late.checkpoint();
            return late.count() == ROWS && hasEachOnce(ofLate.values().collect());
          });

      JavaPairRDD<Long, Integer> saved = datasets.randomlyKeyed().cache();
      saved.checkpoint();
      JavaPairRDD<Long, Integer> placed = saved.partitionBy(new HashPartitioner(4));
      Map<Long, Integer> first = placed.collectAsMap();
      later.put(
          "a shuffle of a checkpoint",
          () -> placed.collectAsMap().equals(first) && saved.collectAsMap().equals(first));
    }

    private void beginDeterministic() {
      JavaPairRDD<Integer, Long> indexed = datasets.numbers().distinct(PARTITIONS).zipWithIndex();
      Map<Integer, Long> ids = indexed.collectAsMap();
      later.put("deterministic zipWithIndex", () -> indexed.collectAsMap().equals(ids));
      later.put(
          "deterministic toLocalIterator",
          readHalf(datasets.numbers().distinct().repartition(PARTITIONS)));
    }

    private static Callable<Boolean> readHalf(JavaRDD<Integer> dataset) {
      Iterator<Integer> rows = dataset.toLocalIterator();
      List<Integer> read = new ArrayList<>();
      while (read.size() < ROWS / 2) {
        read.add(rows.next());
      }
      return () -> hasEachOnce(read, rows);
    }
  }

  /** An executor dies in the second job of each action. */
  static final class WithinAnAction {
    public static void main(String[] arguments) {
      Rendezvous place = new Rendezvous(arguments[0]);
      try (JavaSparkContext sc = new JavaSparkContext()) {
        Datasets datasets = new Datasets(sc, place);
        report("take", () -> hasEachOnce(datasets.fatal(1, 1).take(ROWS)));
        report("takeSample", () -> hasEachOnce(datasets.fatal(0, 2).takeSample(false, ROWS)));
        report(
            "histogram",
            () -> datasets.fatal(0, 2).mapToDouble(row -> row).histogram(1)._2()[0] == ROWS);
      }
    }
  }

  private static final class Datasets {
    private final JavaSparkContext sc;
    private final Rendezvous place;
    private int made;

    Datasets(JavaSparkContext sc, Rendezvous place) {
      this.sc = sc;
      this.place = place;
    }

    /** Each executor computes a half, so that either one's death loses output. */
    JavaRDD<Integer> numbers() {
      Rendezvous shared = place;
      String name = "map-" + made++ + "-";
      return sc.parallelize(IntStream.range(0, ROWS).boxed().toList(), 2)
          .mapPartitions(
              rows -> {
                shared.gather(name, TaskContext.getPartitionId(), 2);
                return rows;
              });
    }

    JavaPairRDD<Long, Integer> randomlyKeyed() {
      return numbers().mapToPair(row -> new Tuple2<>(new Random().nextLong(), row));
    }

    /** The same rows in other partitions, each time that the shuffle is computed. */
    JavaRDD<Integer> erratic() {
      return randomlyKeyed().partitionBy(new HashPartitioner(PARTITIONS)).values();
    }

    /** Kills the executor that reads the partition for the first or the second time. */
    JavaRDD<Integer> fatal(int partition, int reading) {
      Rendezvous shared = place;
      String name = "fatal-" + made;
      return erratic()
          .mapPartitions(
              rows -> {
                if (TaskContext.getPartitionId() == partition
                    && (reading == 1 || !shared.claim(name + "-read"))) {
                  dieOnce(shared, name);
                }
                return rows;
              });
    }
  }

  private static void dieOnce(Rendezvous place, String name) throws Exception {
    if (place.claim(name)) {
      Fault.CRASH.strike(place, name);
    }
  }

  private static boolean hasEachOnce(List<?> rows) {
    return rows.size() == ROWS && new HashSet<>(rows).size() == ROWS;
  }

  private static boolean hasEachOnce(List<Integer> first, Iterator<Integer> rest) {
    List<Integer> rows = new ArrayList<>(first);
    rest.forEachRemaining(rows::add);
    return hasEachOnce(rows);
  }

  private static void report(String name, Callable<Boolean> isRight) {
    String outcome;
    try {
      outcome = isRight.call() ? "right" : "wrong";
    } catch (SparkException e) {
      outcome =
          e.getMessage()
              .replaceFirst(
                  "The RDD under (\\w+) at ChangedDatasetIT.java:\\d+ has changed .*checkpoint.*",
                  "refused by $1");
    } catch (Exception e) {
      throw new IllegalStateException(name, e);
    }
    System.out.println(name + ": " + outcome);
  }
}
