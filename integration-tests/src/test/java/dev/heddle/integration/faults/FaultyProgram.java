package dev.heddle.integration.faults;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * Two jobs for two executors. In each, a fault strikes halfway through a stage whose input is
 * different each time it is computed. Arguments: a scratch directory and the fault.
 */
public final class FaultyProgram {
  static final List<String> JOBS = List.of("collect", "save");
  static final List<String> RIGHT_ANSWER =
      List.of("100000 rows, 100000 distinct, 100000 counted", "100000 rows, 100000 distinct");

  private static final int ROWS = 100_000;
  private static final int PARTITIONS = 12;

  private FaultyProgram() {}

  public static void main(String[] args) {
    Rendezvous place = new Rendezvous(args[0]);
    Fault fault = Fault.valueOf(args[1]);
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
      LongAccumulator counted = sc.sc().longAccumulator();
      List<Integer> collected =
          rows(sc, place, "collect", fault)
              .map(
                  row -> {
                    counted.add(1);
                    return row;
                  })
              .collect();
      System.out.println(describe(collected) + ", " + counted.value() + " counted");

      String output = "file:" + args[0] + "/output";
      rows(sc, place, "save", fault).saveAsTextFile(output);
      System.out.println(describe(sc.textFile(output).collect()));
    }
  }

  private static JavaRDD<Integer> rows(
      JavaSparkContext sc, Rendezvous place, String job, Fault fault) {
    return sc.parallelize(IntStream.range(0, ROWS).boxed().toList(), 2)
        .mapPartitions(
            numbers -> {
              // Both executors, also a replacement, must hold map output.
              place.gather(job + "-map", TaskContext.getPartitionId(), 2);
              return numbers;
            })
        .mapToPair(number -> new Tuple2<>(new Random().nextLong(), number))
        .groupByKey(PARTITIONS)
        .flatMap(group -> group._2().iterator())
        .mapPartitions(
            numbers -> {
              if (TaskContext.getPartitionId() == PARTITIONS / 2 && place.claim(job + "-fault")) {
                fault.strike(place, job);
              }
              return numbers;
            });
  }

  private static String describe(List<?> rows) {
    return rows.size() + " rows, " + rows.stream().distinct().count() + " distinct";
  }
}
