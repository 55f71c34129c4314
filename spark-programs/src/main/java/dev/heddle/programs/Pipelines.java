package dev.heddle.programs;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/**
 * Runs seeded random pipelines, and prints each one's steps, partitioner and a digest of each
 * partition. Arguments: the first seed and the number of pipelines.
 */
public final class Pipelines {
  private static final int THREADS = 3;

  private Pipelines() {}

  public static void main(String[] args) throws Exception {
    AtomicLong spilled = new AtomicLong();
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("pipelines"))) {
      context
          .sc()
          .addSparkListener(
              new SparkListener() {
                @Override
                public void onTaskEnd(SparkListenerTaskEnd event) {
                  spilled.addAndGet(
                      event.taskMetrics() == null ? 0 : event.taskMetrics().diskBytesSpilled());
                }
              });
      ExecutorService threads = Executors.newFixedThreadPool(THREADS);
      int first = Integer.parseInt(args[0]);
      List<Future<String>> results =
          IntStream.range(first, first + Integer.parseInt(args[1]))
              .mapToObj(seed -> threads.submit(() -> new Pipeline(context, seed).run()))
              .toList();
      threads.shutdown();
      for (int index = 0; index < results.size(); index++) {
        Report.show("seed " + (first + index), results.get(index)::get);
      }
    }
    System.err.println("spilled bytes: " + spilled);
  }
}
