package dev.heddle.programs;

import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.show;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Evaluates a shuffled dataset in several jobs, on three executors, and compares what they saw. */
public final class Evaluations {
  private static final int ROWS = 30_000;

  /** A reducer may run on the same executor in two jobs, but hardly in all of these. */
  private static final int ROUNDS = 5;

  private Evaluations() {}

  public static void main(String[] args) {
    try (JavaSparkContext context =
        new JavaSparkContext(new SparkConf().setAppName("evaluations"))) {
      JavaRDD<Integer> spread = Spread.allAtOnce(context.parallelize(range(2 * ROWS), 3));
      show("JVMs", () -> Spread.jvms(spread));
      JavaRDD<String> distinct = spread.map(number -> "row " + number % ROWS).distinct(12);

      JavaRDD<String>[] parts = distinct.randomSplit(new double[] {0.8, 0.2}, 7);
      for (int round = 0; round < ROUNDS; round++) {
        List<String> both = new ArrayList<>(parts[0].collect());
        both.addAll(parts[1].collect());
        show("rows, and distinct rows", () -> List.of(both.size(), new HashSet<>(both).size()));
      }

      JavaPairRDD<String, Long> numbered = distinct.zipWithIndex();
      Set<Tuple2<String, Long>> ids = new HashSet<>();
      IntStream.range(0, ROUNDS).forEach(round -> ids.addAll(numbered.collect()));
      show("pairs of a row and its id", ids::size);
    }
  }
}
