package dev.heddle.programs;

import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.refused;
import static dev.heddle.programs.Report.show;
import static dev.heddle.programs.Report.sorted;

import dev.heddle.programs.Shift.Day;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Takes keys whose hash code differs between two executors down each path that leans on their
 * placement, and down some that do not. Argument: a directory for checkpoints.
 */
public final class UnstableKeys {
  private static final int PARTITIONS = 32;

  private UnstableKeys() {}

  private abstract static class OwnPartitioner extends Partitioner {
    private static final long serialVersionUID = 1L;

    @Override
    public int numPartitions() {
      return PARTITIONS;
    }
  }

  private static final class ByHashCode extends OwnPartitioner {
    private static final long serialVersionUID = 1L;

    @Override
    public int getPartition(Object key) {
      return Math.floorMod(key.hashCode(), PARTITIONS);
    }
  }

  /** Some days share a partition, so a reducer must still tell them apart. */
  private static final class ByDay extends OwnPartitioner {
    private static final long serialVersionUID = 1L;

    @Override
    public int getPartition(Object key) {
      return ((Shift) key).day().ordinal() / 3;
    }
  }

  public static void main(String[] args) {
    SparkConf conf = new SparkConf().setAppName("unstable keys").set("spark.task.maxFailures", "1");
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      context.setCheckpointDir(args[0]);
      JavaRDD<Integer> spread = Spread.allAtOnce(context.parallelize(range(140), 2));
      show("JVMs", () -> Spread.jvms(spread));
      JavaPairRDD<Shift, Integer> shifts =
          spread.mapToPair(number -> new Tuple2<>(new Shift(Day.of(number)), 1));
      placedByHashCode(shifts);
      placedByDay(shifts);
    }
  }

  private static void placedByHashCode(JavaPairRDD<Shift, Integer> shifts) {
    Partitioner hash = new HashPartitioner(PARTITIONS);
    JavaPairRDD<Shift, Integer> placed = shifts.partitionBy(hash);
    show("only placed", () -> placed.values().reduce(Integer::sum));
    JavaPairRDD<Shift, Integer> cached = shifts.partitionBy(hash).cache();
    show("only cached", cached::count);
    JavaPairRDD<Shift, Integer> saved = shifts.partitionBy(hash);
    saved.checkpoint();
    show("only checkpointed", saved::count);
    show(
        "lookup",
        () -> Stream.of(Day.values()).map(day -> cached.lookup(new Shift(day)).size()).toList());

    refusedByName("after cache", () -> cached.groupByKey().count());
    refusedByName("after checkpoint", () -> saved.groupByKey().count());
    refusedByName(
        "after mapValues", () -> placed.mapValues(one -> 2).reduceByKey(Integer::sum).count());
    refusedByName("joined", () -> cached.join(placed.filter(row -> true)).count());
    refusedByName("own hash, grouped", () -> shifts.groupByKey(new ByHashCode()).count());
    refusedByName(
        "own hash, reduced", () -> shifts.reduceByKey(new ByHashCode(), Integer::sum).count());
  }

  private static void refusedByName(String name, Report.Step step) {
    refused(name, Shift.class.getName(), step);
  }

  private static void placedByDay(JavaPairRDD<Shift, Integer> shifts) {
    Partitioner byDay = new ByDay();
    JavaPairRDD<Shift, Integer> cached = shifts.partitionBy(byDay).cache();
    show(
        "by day, reduced",
        () -> sorted(shifts.reduceByKey(byDay, Integer::sum).values().collect()));
    show("by day, grouped", () -> sizes(shifts.groupByKey(byDay)));
    show("by day, after cache", () -> sizes(cached.groupByKey()));
    show("by day, joined", () -> cached.join(shifts).count());
    show("by day, lookup", () -> cached.lookup(new Shift(Day.FRIDAY)).size());
  }

  private static String sizes(JavaPairRDD<Shift, Iterable<Integer>> groups) {
    return sorted(groups.map(group -> Report.drain(group._2().iterator()).size()).collect());
  }
}
