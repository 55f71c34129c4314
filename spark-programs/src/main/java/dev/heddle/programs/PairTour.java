package dev.heddle.programs;

import static dev.heddle.programs.ActionTour.AMPLE;
import static dev.heddle.programs.Report.all;
import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.refused;
import static dev.heddle.programs.Report.show;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.serializer.KryoSerializer;
import scala.Tuple2;
import scala.math.Ordering$;

/** A dataset of keys and values. */
final class PairTour {
  private static final Partitioner FIVE = new HashPartitioner(5);

  private PairTour() {}

  private static JavaPairRDD<String, Integer> pairs(
      JavaSparkContext context, String keys, int slices) {
    return context.parallelizePairs(
        range(keys.length()).stream()
            .map(at -> new Tuple2<>(keys.substring(at, at + 1), at % 4))
            .toList(),
        slices);
  }

  static void run(JavaSparkContext context) {
    JavaPairRDD<String, Integer> left = pairs(context, "abracadabra", 3);
    JavaPairRDD<String, Integer> right = pairs(context, "abbey", 2);
    JavaPairRDD<String, Integer> placed = left.partitionBy(new HashPartitioner(2));
    for (JavaPairRDD<String, Integer> input : List.of(left, placed)) {
      show(
          "pair maps",
          () ->
              all(
                  input.keys(),
                  input.values(),
                  input.mapValues(n -> -n),
                  input.flatMapValues(n -> range(n).iterator()),
                  input.filter(pair -> pair._2() > 1),
                  input.distinct(),
                  input.distinct(4),
                  input.union(input)));
      show(
          "pair sets",
          () ->
              all(
                  input.intersection(right),
                  input.subtract(right),
                  input.subtract(right, 2),
                  input.subtract(right, FIVE),
                  input.subtractByKey(right),
                  input.subtractByKey(right, 4),
                  input.subtractByKey(right, FIVE)));
      show("lookup", () -> all(Report.sorted(input.lookup("a")), input.lookup("z")));
    }
    show(
        "pair shapes",
        () ->
            all(
                left.coalesce(2),
                left.coalesce(4, true),
                left.repartition(2),
                left.sample(false, 1),
                left.sample(false, 0.5, 1),
                left.first()));
    aggregations(context, left);
    joins(left, right, placed);
    sorts(left);
    samples(context);
    show(
        "pair actions",
        () ->
            all(
                left.collectAsMap(),
                left.reduceByKeyLocally(Integer::sum),
                left.countByKey(),
                left.countByKeyApprox(AMPLE).initialValue(),
                left.countByKeyApprox(0, 0.9).getFinalValue()));
    show(
        "pair storage",
        () ->
            all(
                right.setName("p").name(),
                right.cache().unpersist().persist(StorageLevels.DISK_ONLY).count(),
                right.unpersist(true).count()));
    show(
        "pair wrappers",
        () ->
            all(
                JavaPairRDD.fromJavaRDD(right.map(pair -> pair)),
                JavaPairRDD.fromRDD(JavaPairRDD.toRDD(right), right.kClassTag(), right.vClassTag()),
                new JavaPairRDD<>(right.rdd(), right.kClassTag(), right.vClassTag()),
                right.wrapRDD(right.rdd()),
                right.classTag().toString()));
  }

  private static void aggregations(JavaSparkContext context, JavaPairRDD<String, Integer> pairs) {
    Function2<Integer, Integer, Integer> add = Integer::sum;
    Function<Integer, Integer> start = n -> n + 100;
    show(
        "reduceByKey",
        () -> all(pairs.reduceByKey(add), pairs.reduceByKey(add, 2), pairs.reduceByKey(FIVE, add)));
    show(
        "foldByKey",
        () ->
            all(
                pairs.foldByKey(100, add),
                pairs.foldByKey(100, 2, add),
                pairs.foldByKey(100, FIVE, add)));
    show(
        "combineByKey",
        () ->
            all(
                pairs.combineByKey(start, add, add),
                pairs.combineByKey(start, add, add, 2),
                pairs.combineByKey(start, add, add, FIVE),
                pairs.combineByKey(
                    start, add, add, FIVE, false, new KryoSerializer(context.getConf()))));
    Function2<BitSet, Integer, BitSet> set =
        (bits, n) -> {
          bits.set(n);
          return bits;
        };
    Function2<BitSet, BitSet, BitSet> or =
        (bits, more) -> {
          bits.or(more);
          return bits;
        };
    show(
        "aggregateByKey",
        () ->
            all(
                pairs.aggregateByKey(new BitSet(), set, or),
                pairs.aggregateByKey(new BitSet(), 2, set, or),
                pairs.aggregateByKey(new BitSet(), FIVE, set, or)));
    show(
        "groupByKey",
        () ->
            all(
                pairs.groupByKey(),
                pairs.groupByKey(2),
                pairs.groupByKey(FIVE),
                pairs.filter(pair -> pair._1().equals("c")).groupByKey().collect().toString()));
    show(
        "distinct by key",
        () ->
            all(
                pairs.countApproxDistinctByKey(0.1),
                pairs.countApproxDistinctByKey(0.1, 2),
                pairs.countApproxDistinctByKey(0.1, FIVE)));
  }

  private static void joins(
      JavaPairRDD<String, Integer> a,
      JavaPairRDD<String, Integer> b,
      JavaPairRDD<String, Integer> c) {
    show("join", () -> all(a.join(b), a.join(c), a.join(b, 2), a.join(b, FIVE)));
    show(
        "leftOuterJoin",
        () -> all(a.leftOuterJoin(b), a.leftOuterJoin(b, 2), a.leftOuterJoin(b, FIVE)));
    show(
        "rightOuterJoin",
        () -> all(a.rightOuterJoin(b), a.rightOuterJoin(b, 2), a.rightOuterJoin(b, FIVE)));
    show(
        "fullOuterJoin",
        () -> all(a.fullOuterJoin(b), a.fullOuterJoin(b, 2), a.fullOuterJoin(b, FIVE)));
    show(
        "cogroup of two",
        () -> all(a.cogroup(b), a.cogroup(b, 2), a.cogroup(b, FIVE), a.groupWith(b)));
    show(
        "cogroup of three",
        () -> all(a.cogroup(b, c), a.cogroup(b, c, 2), a.cogroup(b, c, FIVE), a.groupWith(b, c)));
    show(
        "cogroup of four",
        () ->
            all(
                a.cogroup(b, c, b),
                a.cogroup(b, c, b, 2),
                a.cogroup(b, c, b, FIVE),
                a.groupWith(b, c, b)));
  }

  private static void sorts(JavaPairRDD<String, Integer> pairs) {
    Comparator<String> reversed = Collections.reverseOrder();
    for (JavaPairRDD<String, Integer> sorted :
        List.of(
            pairs.sortByKey(),
            pairs.sortByKey(false),
            pairs.sortByKey(true, 20),
            pairs.sortByKey(reversed),
            pairs.sortByKey(reversed, false),
            pairs.sortByKey(reversed, true, 2),
            pairs.repartitionAndSortWithinPartitions(FIVE),
            pairs.repartitionAndSortWithinPartitions(new HashPartitioner(2), reversed))) {
      show("sorted", () -> all(sorted, sorted.keys().collect()));
    }
    show(
        "ranges",
        () ->
            all(
                pairs.filterByRange("b", "d"),
                pairs.sortByKey(true, 4).filterByRange("b", "c"),
                pairs.filterByRange(reversed, "d", "b")));
    Partitioner ranges =
        new RangePartitioner<>(
            3,
            pairs.rdd(),
            true,
            Ordering$.MODULE$.comparatorToOrdering(reversed),
            pairs.kClassTag());
    show("range partitioner", () -> pairs.partitionBy(ranges));
    show("sorted twice", () -> pairs.sortByKey().union(pairs.sortByKey()));
  }

  private static void samples(JavaSparkContext context) {
    JavaPairRDD<Integer, Integer> pairs = context.parallelize(range(900), 3).keyBy(n -> n % 3);
    Map<Integer, Double> fractions = Map.of(0, 0.01, 1, 0.1, 2, 0.5);
    for (boolean replacing : new boolean[] {false, true}) {
      show("sampleByKey", () -> pairs.sampleByKey(replacing, fractions, 9));
      show(
          "sampleByKeyExact",
          () ->
              all(
                  pairs.sampleByKeyExact(replacing, fractions, 9),
                  pairs.sampleByKeyExact(replacing, fractions).countByKey()));
    }
    show(
        "unseeded by key",
        () -> pairs.sampleByKey(false, Map.of(0, 1.0, 1, 0.0, 2, 0.0)).countByKey());
    refused(
        "missing fraction",
        "key not found",
        () -> pairs.sampleByKey(false, Map.of(0, 0.5)).count());
  }
}
