package dev.heddle.programs;

import static dev.heddle.programs.Report.all;
import static dev.heddle.programs.Report.drain;
import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.refused;
import static dev.heddle.programs.Report.show;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;

/** The actions of any dataset. */
final class ActionTour {
  /** Milliseconds in which an approximate action is sure to finish. */
  static final long AMPLE = 600_000;

  private ActionTour() {}

  static void run(JavaSparkContext context) {
    JavaRDD<Integer> numbers = context.parallelize(range(100), 12);
    JavaRDD<Integer> digits = context.parallelize(List.of(3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5), 3);
    Comparator<Integer> reversed = Collections.reverseOrder();
    show(
        "rows",
        () ->
            all(
                digits.collect(),
                drain(digits.toLocalIterator()),
                digits.collectPartitions(new int[] {2, 0}),
                digits.first(),
                digits.isEmpty(),
                digits.count(),
                digits.take(0),
                digits.take(5),
                digits.take(99)));
    show("sparse take", () -> numbers.filter(n -> n > 90).take(3));
    show(
        "endless take",
        () -> digits.flatMap(n -> Stream.iterate(n, next -> next + 1).iterator()).take(3));
    show(
        "ordered",
        () ->
            all(
                digits.top(3),
                digits.top(2, reversed),
                digits.takeOrdered(4),
                digits.takeOrdered(20, reversed),
                digits.top(0),
                digits.max(reversed),
                digits.min(reversed)));
    show(
        "takeSample",
        () ->
            all(
                numbers.takeSample(false, 5, 3),
                numbers.takeSample(true, 20, 3),
                digits.takeSample(false, 50, 3),
                digits.takeSample(true, 15).size()));
    reductions(numbers, digits);
    visits(context, digits);
    failures(context, digits);
  }

  private static void reductions(JavaRDD<Integer> numbers, JavaRDD<Integer> digits) {
    show(
        "reductions",
        () ->
            all(
                numbers.reduce(Integer::sum),
                numbers.treeReduce(Integer::sum),
                numbers.treeReduce(Integer::sum, 3)));
    show(
        "uses of the zero",
        () ->
            all(
                numbers.fold(1000, Integer::sum),
                numbers.aggregate(1000L, (sum, n) -> sum + n, Long::sum),
                numbers.treeAggregate(1000, Integer::sum, Integer::sum),
                numbers.treeAggregate(1000, Integer::sum, Integer::sum, 4),
                numbers.treeAggregate(1000, Integer::sum, Integer::sum, 1, true)));
    show(
        "mutable zero",
        () ->
            digits.aggregate(
                new TreeSet<Integer>(),
                (set, n) -> {
                  set.add(n);
                  return set;
                },
                (set, more) -> {
                  set.addAll(more);
                  return set;
                }));
    refused("no depth", "Depth must be", () -> numbers.treeReduce(Integer::sum, 0));
    show(
        "counts",
        () ->
            all(
                digits.countByValue(),
                numbers.flatMap(n -> range(100 * n).iterator()).countApproxDistinct(0.05)));
    show(
        "approximate",
        () ->
            all(
                digits.countApprox(AMPLE).initialValue(),
                digits.countApprox(0, 0.9).getFinalValue().mean(),
                digits.countByValueApprox(AMPLE).getFinalValue(),
                digits.countByValueApprox(AMPLE, 0.5).isInitialValueFinal()));
  }

  private static void visits(JavaSparkContext context, JavaRDD<Integer> digits) {
    LongAccumulator sum = context.sc().longAccumulator();
    digits.foreach(n -> sum.add(n));
    digits.foreachPartition(rows -> sum.add(100L * drain(rows).size()));
    show("visits", () -> sum.value());
    show(
        "asynchronous",
        () ->
            all(
                digits.countAsync().get(),
                digits.collectAsync().get(),
                digits.takeAsync(6).get(),
                digits.foreachAsync(n -> sum.add(n)).get(),
                digits.foreachPartitionAsync(rows -> sum.add(1)).get(),
                sum.value()));
  }

  private static void failures(JavaSparkContext context, JavaRDD<Integer> digits) {
    refused("failing task", "/ by zero", () -> digits.map(n -> 1 / (n - 9)).count());
    refused(
        "failing asynchronous task",
        "/ by zero",
        () -> digits.map(n -> 1 / (n - 9)).countAsync().get());
    Object connection = new Object();
    refused(
        "unserializable closure",
        "Task not serializable",
        () -> digits.map(n -> connection.hashCode()));
    refused(
        "unserializable action",
        "Task not serializable",
        () -> digits.foreach(n -> connection.notify()));
    for (JavaRDD<Integer> empty :
        List.of(context.<Integer>emptyRDD(), context.<Integer>parallelize(List.of(), 3))) {
      show(
          "nothing",
          () ->
              all(
                  empty.take(2),
                  empty.top(2),
                  empty.takeSample(true, 2),
                  empty.sortBy(n -> n, true, 2),
                  empty.count(),
                  empty.isEmpty(),
                  empty.fold(1, Integer::sum),
                  empty.distinct(),
                  empty.zipWithIndex(),
                  empty.repartition(2),
                  empty.coalesce(2),
                  empty.countByValue(),
                  empty.countApproxDistinct(0.1)));
      refused("reduce of nothing", "empty collection", () -> empty.reduce(Integer::sum));
      refused("tree of nothing", "empty collection", () -> empty.treeReduce(Integer::sum));
      refused("first of nothing", "empty collection", () -> empty.first());
    }
  }
}
