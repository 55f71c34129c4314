package dev.heddle.programs;

import static dev.heddle.programs.Report.all;
import static dev.heddle.programs.Report.drain;
import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.show;

import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;

/** What Spark does without promising it: lookups, ties, and how often a function runs. */
final class DetailTour {
  private DetailTour() {}

  static void run(JavaSparkContext context, Path scratch) throws Exception {
    maps(context);
    ties(context);
    calls(context);
    unions(context);
    Path file = Files.write(scratch.resolve("details.txt"), List.of("a b", "c", "d e f"));
    iterators(context.textFile(file.toString(), 1));
    pipes(context.textFile(file.toString(), 1));
    checkpoints(context);
    tasks(context);
  }

  private static void maps(JavaSparkContext context) {
    JavaRDD<Integer> numbers = context.parallelize(range(6), 2);
    JavaPairRDD<Long, Integer> byLong = numbers.keyBy(n -> 95L + n);
    for (Map<?, ?> map :
        List.of(
            byLong.collectAsMap(),
            byLong.countByKey(),
            byLong.countByKeyApprox(ActionTour.AMPLE).getFinalValue(),
            byLong.reduceByKeyLocally(Integer::sum),
            numbers.mapToDouble(n -> n * 97.0).countByValue(),
            numbers.map(n -> n / 2f).countByValue())) {
      List<Object> keys = all(97, 97L, 97.0, 97f, (short) 97, 'a', "97", 0.5, -0.0, 1L << 32, null);
      show(
          "lookups",
          () ->
              all(
                  keys.stream().map(map::get).toList(),
                  keys.stream().map(map.keySet()::contains).toList(),
                  map.containsKey(98L)));
    }
    Map<Long, Integer> sent = byLong.collectAsMap();
    show("lookups in a task", () -> numbers.map(n -> sent.get((Object) (95 + n))).collect());
    JavaRDD<Object> alike = context.parallelize(all(1, 1L, 1.0, 0.0, -0.0, 'a', 97, null, 2.5f), 1);
    show("keys that merge", () -> alike.zipWithIndex().collectAsMap().toString());
    show("counts that merge", alike::countByValue);
    for (int size : new int[] {5, 11, 12, 24, 100, 3000}) {
      JavaRDD<Integer> some = context.parallelize(range(size), 3);
      JavaRDD<String> words = some.map(n -> "w" + n * 7919);
      show(
          "order of maps",
          () ->
              all(
                      words.zipWithIndex().collectAsMap(),
                      some.keyBy(n -> n / 2 * -1_000_003L).collectAsMap(),
                      words.countByValue(),
                      some.keyBy(n -> n * 0.5).countByKey(),
                      words.countByValueApprox(ActionTour.AMPLE).getFinalValue().keySet())
                  .stream()
                  .map(map -> map.toString().hashCode())
                  .toList());
    }
  }

  private static void ties(JavaSparkContext context) {
    Comparator<Integer> byScore =
        (Comparator<Integer> & Serializable) (a, b) -> a * 37 % 11 - b * 37 % 11;
    JavaRDD<Integer> numbers = context.parallelize(range(200), 1);
    for (int limit : new int[] {1, 3, 10, 25, 150, 300}) {
      show("ties", () -> all(numbers.takeOrdered(limit, byScore), numbers.top(limit, byScore)));
    }
    show("tied extremes", () -> all(numbers.min(byScore), numbers.max(byScore)));
    show(
        "rounding of lopsided statistics",
        () -> {
          Random random = new Random(1);
          List<String> digits = new ArrayList<>();
          for (int size : new int[] {1, 3, 9, 10, 11, 50, 999, 1000, 1001, 5000}) {
            StatCounter first = new StatCounter();
            StatCounter second = new StatCounter();
            random.doubles(100).forEach(first::merge);
            random.doubles(size).forEach(second::merge);
            digits.add(first.merge(second).mean() + " " + first.variance());
          }
          return digits;
        });
  }

  private static JavaRDD<Integer> counted(JavaRDD<Integer> input, LongAccumulator calls) {
    return input.map(
        n -> {
          calls.add(1);
          return n;
        });
  }

  private static void calls(JavaSparkContext context) {
    JavaRDD<Integer> numbers = context.parallelize(range(600), 6);
    Map<Integer, Double> fractions = Map.of(0, 0.1, 1, 0.5);
    List<Function<JavaRDD<Integer>, Object>> uses =
        List.of(
            rows -> context.parallelize(range(5), 2).cartesian(rows).count(),
            rows -> rows.sortBy(n -> -n, true, 3).count(),
            rows -> rows.sortBy(n -> -n, true, 1).count(),
            rows -> rows.sample(true, 0, 1).count(),
            rows -> rows.sample(false, 0, 1).count(),
            rows -> rows.sample(false, 0.1, 1).take(3),
            rows -> rows.takeSample(false, 3, 1),
            rows -> rows.keyBy(n -> n % 2).sampleByKeyExact(false, fractions, 1).collect(),
            rows -> rows.keyBy(n -> n % 2).sampleByKeyExact(true, fractions, 1).count(),
            rows -> rows.zipWithIndex().first(),
            rows -> rows.keyBy(n -> n).values().mapToDouble(n -> n).zipWithIndex().first(),
            rows -> rows.keyBy(n -> n).mapValues(n -> n).zipWithIndex().first(),
            rows -> rows.zipWithUniqueId().zipWithIndex().first(),
            rows -> rows.zipWithIndex().zipWithIndex().first(),
            rows -> rows.filter(n -> true).zipWithIndex().first(),
            rows -> rows.cache().map(n -> n).zipWithIndex().first(),
            rows -> rows.filter(n -> n % 90 == 89).take(3),
            rows -> rows.filter(n -> n % 90 == 89).takeAsync(3).get(),
            rows -> rows.cache().first(),
            rows -> rows.toLocalIterator().next(),
            rows -> rows.mapToDouble(n -> n).histogram(3)._2(),
            rows -> rows.coalesce(4).glom().map(List::size).collect());
    for (Function<JavaRDD<Integer>, Object> use : uses) {
      LongAccumulator calls = context.sc().longAccumulator();
      show("calls", () -> all(use.call(counted(numbers, calls)), calls.value()));
    }
  }

  private static void unions(JavaSparkContext context) {
    LongAccumulator calls = context.sc().longAccumulator();
    Random shared = new Random(1);
    List<JavaRDD<Integer>> chain = new ArrayList<>(List.of(context.emptyRDD()));
    for (int round = 0; round < 40; round++) {
      JavaRDD<Integer> part = counted(context.parallelize(range(2), 2), calls);
      chain.add(chain.get(round).union(part.map(n -> shared.nextInt(100))));
    }
    JavaRDD<Integer> whole = chain.get(40);
    show("state in a union", () -> whole.map(n -> 100 * n + shared.nextInt(100)).collect());
    show("state in a coalesced union", () -> whole.coalesce(20).collect());
    calls.reset();
    chain.get(20).cache().count();
    show("an inner union cached late", () -> all(whole.count(), calls.value()));
  }

  private static void iterators(JavaRDD<String> lines) {
    for (JavaRDD<String> input :
        List.of(lines, lines.flatMap(line -> List.of(line.split(" ")).iterator()))) {
      show(
          "looking ahead",
          () ->
              input
                  .mapPartitions(
                      rows -> {
                        List<String> seen = new ArrayList<>();
                        rows.forEachRemaining(row -> seen.add(row + rows.hasNext()));
                        return seen.iterator();
                      })
                  .collect());
    }
    show("a decorator", () -> lines.mapPartitions(rows -> new Shouting(drain(rows))).collect());
    show(
        "a decorator in flatMap",
        () -> lines.flatMap(line -> new Shouting(List.of(line, line))).reduce(String::concat));
  }

  /** Like a generated delegate, it forwards one method too many. */
  private static final class Shouting implements Iterator<String> {
    private final Iterator<String> rows;

    Shouting(List<String> rows) {
      this.rows = rows.iterator();
    }

    @Override
    public boolean hasNext() {
      return rows.hasNext();
    }

    @Override
    public String next() {
      return rows.next() + "!";
    }

    @Override
    public void forEachRemaining(Consumer<? super String> sink) {
      rows.forEachRemaining(sink);
    }
  }

  private static void pipes(JavaRDD<String> lines) {
    List<String> command =
        List.of("sh", "-c", "echo ${map_input_file##*/}+${mapreduce_map_input_file%%/*}");
    for (JavaRDD<?> input :
        List.of(
            lines,
            lines.filter(line -> true).glom().pipe("cat"),
            lines.zipWithUniqueId().keys(),
            lines.randomSplit(new double[] {1}, 1)[0],
            lines.zipWithIndex().keys(),
            lines.sample(false, 1, 1),
            lines.coalesce(1),
            lines.union(lines),
            lines.repartition(1))) {
      show("a pipe's file", () -> input.pipe(command).collect());
    }
  }

  private static void checkpoints(JavaSparkContext context) {
    JavaRDD<Integer> local = context.parallelize(range(4), 2);
    local.checkpoint();
    local.rdd().localCheckpoint();
    show(
        "a local checkpoint prevails",
        () -> all(local.cache().count(), local.getStorageLevel(), local.getCheckpointFile()));
    context.setLocalProperty("spark.checkpoint.checkpointAllMarkedAncestors", "true");
    JavaRDD<Integer> parent = context.parallelize(range(4), 2);
    JavaRDD<Integer> child = parent.map(n -> n);
    parent.checkpoint();
    child.checkpoint();
    context.setLocalProperty("spark.checkpoint.checkpointAllMarkedAncestors", null);
    show(
        "no checkpoint in the background",
        () -> all(child.countAsync().get(), child.isCheckpointed()));

    show("all marked ancestors", () -> all(child.count(), parent.isCheckpointed()));
  }

  private static void tasks(JavaSparkContext context) {
    JavaRDD<Integer> numbers = context.parallelize(range(2), 1);
    show(
        "a task's own properties",
        () ->
            numbers
                .map(n -> TaskContext.get().getLocalProperties().setProperty("row", "r" + n))
                .map(earlier -> earlier + TaskContext.get().getLocalProperty("row"))
                .collect());
    show(
        "doubles have no partitioner",
        () ->
            numbers
                .mapToPair(n -> new Tuple2<>(n, n))
                .partitionBy(new HashPartitioner(2))
                .mapPartitionsToDouble(rows -> List.of(1.0).iterator(), true));
  }
}
