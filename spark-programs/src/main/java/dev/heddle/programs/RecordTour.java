package dev.heddle.programs;

import static dev.heddle.programs.Report.all;
import static dev.heddle.programs.Report.drain;
import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.refused;
import static dev.heddle.programs.Report.show;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.api.java.function.DoubleFlatMapFunction;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** The transformations of any dataset. */
final class RecordTour {
  private RecordTour() {}

  static void run(JavaSparkContext context) {
    JavaRDD<Integer> numbers = context.parallelize(range(40), 3);
    JavaRDD<Integer> digits = context.parallelize(List.of(3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5), 2);
    JavaRDD<Integer> few = context.parallelize(List.of(1, 1, 2, 7), 3);
    mappings(digits);
    show("distinct", () -> all(digits.distinct(), digits.distinct(3)));
    show(
        "coalesce",
        () ->
            all(
                numbers.coalesce(2),
                numbers.coalesce(9),
                numbers.coalesce(5, true),
                numbers.repartition(2)));
    refused("coalesce to none", "must be positive", () -> numbers.coalesce(0));
    show(
        "sets",
        () ->
            all(
                digits.union(few),
                digits.intersection(few),
                digits.subtract(few),
                digits.subtract(few, 3),
                digits.subtract(few, new HashPartitioner(1))));
    show(
        "sortBy",
        () -> all(digits.sortBy(n -> -n, true, 3), digits.sortBy(n -> n, false, 2).collect()));
    show("groupBy", () -> all(digits.groupBy(n -> n % 3), digits.groupBy(n -> n % 2 == 0, 3)));
    show("cartesian", () -> few.cartesian(digits).collect());
    show(
        "zips",
        () ->
            all(
                digits.zip(digits.map(n -> -n)),
                digits.zipWithIndex(),
                digits.zipWithUniqueId(),
                numbers.zipPartitions(
                    few,
                    (left, right) -> List.of(drain(left).size() + "/" + drain(right)).iterator())));
    refused(
        "zip of unequal counts", "unequal numbers of partitions", () -> digits.zip(few).count());
    refused("zip of unequal lengths", "same number of elements", () -> numbers.zip(few).count());
    for (double fraction : new double[] {0, 0.1, 0.4, 0.7, 1}) {
      show(
          "sample " + fraction,
          () -> all(numbers.sample(false, fraction, 7), numbers.sample(true, 2 * fraction, 7)));
    }
    show("unseeded", () -> all(numbers.sample(false, 1), numbers.randomSplit(new double[] {0, 1})));
    show("randomSplit", () -> numbers.randomSplit(new double[] {1, 2, 3}, 11));
    refused("fraction above 1", "must be on interval", () -> numbers.sample(false, 1.5));
    refused("negative weight", "nonnegative", () -> numbers.randomSplit(new double[] {-1, 2}));
    pipes(numbers, few);
    storage(context, digits);
    wrappers(context, digits);
  }

  private static void mappings(JavaRDD<Integer> digits) {
    show(
        "maps",
        () ->
            all(
                digits.map(n -> n * 2),
                digits.filter(n -> n > 3),
                digits.mapToDouble(n -> n / 2.0),
                digits.mapToPair(n -> new Tuple2<>(n, "x")),
                digits.keyBy(n -> n % 2),
                digits.glom().collect()));
    show(
        "flat maps",
        () ->
            all(
                digits.flatMap(n -> range(n % 3).iterator()),
                digits.flatMapToDouble(n -> List.of(n + 0.5).iterator()),
                digits.flatMapToPair(n -> List.of(new Tuple2<>(n, n)).iterator())));
    JavaPairRDD<Integer, Integer> placed = digits.keyBy(n -> n).partitionBy(new HashPartitioner(2));
    DoubleFlatMapFunction<Iterator<Tuple2<Integer, Integer>>> size =
        rows -> List.of((double) drain(rows).size()).iterator();
    show(
        "partition maps",
        () ->
            all(
                placed.mapPartitions(rows -> rows),
                placed.mapPartitionsToPair(rows -> rows),
                placed.mapPartitionsToDouble(size)));
    show(
        "partition maps that keep",
        () ->
            all(
                placed.mapPartitions(rows -> rows, true),
                placed.mapPartitionsToPair(rows -> rows, true),
                placed.mapPartitionsToDouble(size, false),
                placed.mapPartitionsWithIndex((index, rows) -> List.of(index).iterator(), true)));
  }

  private static void pipes(JavaRDD<Integer> numbers, JavaRDD<Integer> few) {
    List<String> echo = List.of("sh", "-c", "cat; echo $WORD");
    show(
        "pipes",
        () ->
            all(
                few.pipe("tr 1 x"),
                few.pipe(List.of("wc", "-l")),
                few.pipe(echo, Map.of("WORD", "a")),
                few.pipe(echo, Map.of("WORD", "b"), true, 1),
                few.map(n -> "é" + n).pipe(List.of("cat"), Map.of(), false, 64, "ISO-8859-1")));
    show("long pipe", () -> numbers.flatMap(n -> range(5000).iterator()).pipe("cat").count());
    refused(
        "failing pipe",
        "exited with status 3",
        () -> few.pipe(List.of("sh", "-c", "cat; exit 3")).count());
  }

  private static void storage(JavaSparkContext context, JavaRDD<Integer> digits) {
    for (StorageLevel level : ValueTour.levels()) {
      LongAccumulator computed = context.sc().longAccumulator();
      JavaRDD<Integer> kept =
          digits
              .map(
                  n -> {
                    computed.add(1);
                    return n;
                  })
              .persist(level);
      show(
          "persist",
          () ->
              all(
                  kept.count(),
                  kept.collect(),
                  computed.value(),
                  kept.getStorageLevel().toString(),
                  kept.unpersist(true).count(),
                  computed.value()));
    }
    JavaRDD<Integer> cached = digits.map(n -> n).setName("named").cache();
    show(
        "persistent",
        () ->
            all(
                context.getPersistentRDDs().get(cached.id()).name(),
                cached.toString().startsWith("named "),
                cached.toDebugString().startsWith("(2) named "),
                digits.name()));
    refused(
        "second level",
        "Cannot change storage level",
        () -> cached.persist(StorageLevels.DISK_ONLY));
    show(
        "unpersisted",
        () ->
            all(
                cached.unpersist().getStorageLevel().toString(),
                context.getPersistentRDDs().containsKey(cached.id())));
  }

  private static void wrappers(JavaSparkContext context, JavaRDD<Integer> digits) {
    RDD<Integer> inner = JavaRDD.toRDD(digits);
    JavaRDDLike<Integer, JavaRDD<Integer>> like = digits;
    show(
        "wrappers",
        () ->
            all(
                JavaRDD.fromRDD(inner, digits.classTag()),
                new JavaRDD<>(inner, like.classTag()),
                digits.wrapRDD(digits.rdd()),
                like.wrapRDD(like.rdd()),
                inner.toJavaRDD(),
                digits.classTag().toString(),
                digits.context() == context.sc()));
    show(
        "inner",
        () ->
            all(
                inner.count(),
                inner.first(),
                inner.collect(),
                inner.take(2),
                inner.isEmpty(),
                inner.partitions().length,
                inner.partitioner().isEmpty(),
                inner.id() == digits.id()));
    Partition second = digits.partitions().get(1);
    show(
        "iterator",
        () ->
            all(
                second.index(),
                digits.getNumPartitions(),
                digits.partitioner(),
                context
                    .parallelize(range(1), 1)
                    .flatMap(n -> digits.iterator(second, TaskContext.get()))));
    refused("nested", "lacks a SparkContext", () -> digits.map(n -> digits.count()).collect());
    JavaRDD<Integer> local = digits.map(n -> n + 1).rdd().localCheckpoint().toJavaRDD();
    show(
        "local checkpoint",
        () ->
            all(
                local.isCheckpointed(),
                local.count(),
                local.isCheckpointed(),
                local.getCheckpointFile(),
                local.getStorageLevel().toString()));
  }
}
