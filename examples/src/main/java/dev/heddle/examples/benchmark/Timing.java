package dev.heddle.examples.benchmark;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** The application that {@link Runner} submits. It times jobs, and prints a line for each. */
public final class Timing {
  /**
   * Begins a result's line, which then has the seconds, the answer's hash, the job and the answer.
   */
  static final String RESULT = "RESULT ";

  private Timing() {}

  /**
   * Arguments: the directory for files, the scale of the data, the number of rounds, and the names
   * of jobs. The last round is timed. With no rounds, the jobs only write their input.
   */
  public static void run(String[] arguments, Function<String, Job> jobs) throws Exception {
    int rounds = Integer.parseInt(arguments[2]);
    try (JavaSparkContext context =
        new JavaSparkContext(new SparkConf().setAppName(arguments[3]))) {
      Data data = new Data(context, arguments[0], Double.parseDouble(arguments[1]));
      // Start-up is measured apart, so the clock starts once an executor has run something.
      context.parallelize(List.of(1, 2, 3, 4), 4).count();
      for (String name : List.of(arguments).subList(3, arguments.length)) {
        Job job = jobs.apply(name);
        job.prepare(data);
        time(name, job, data, rounds);
      }
    }
  }

  private static void time(String name, Job job, Data data, int rounds) throws Exception {
    String previous = "";
    for (int round = 1; round <= rounds; round++) {
      data.clearCachesAndOutput();
      long start = System.nanoTime();
      String answer = job.run(data).toString();
      double seconds = (System.nanoTime() - start) / 1e9;
      if (round > 1 && !answer.equals(previous)) {
        throw new IllegalStateException(name + " answered " + previous + " and then " + answer);
      }
      previous = answer;
      if (round == rounds) {
        System.out.printf(
            Locale.ROOT,
            "%s%.3f %08x %s %.200s%n",
            RESULT,
            seconds,
            answer.hashCode(),
            name,
            answer);
      }
    }
  }
}
