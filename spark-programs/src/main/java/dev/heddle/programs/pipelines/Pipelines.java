package dev.heddle.programs.pipelines;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
 * Runs seeded random pipelines. For each it prints a line "seed", which must be as on Spark, and if
 * asked a line "order", which must be the same in every run on Heddle.
 *
 * <p>Arguments: the first seed, the number of pipelines, {@code Java} or {@code Kryo}, a directory
 * for checkpoints, and whether to print the order.
 */
public final class Pipelines {
  private static final int THREADS = 3;

  private Pipelines() {}

  /** Watches what the tasks did, so that a test can tell that it ran what it meant to. */
  private static final class Usage extends SparkListener {
    final AtomicLong spilled = new AtomicLong();
    final Set<String> executors = ConcurrentHashMap.newKeySet();

    @Override
    public void onTaskEnd(SparkListenerTaskEnd event) {
      executors.add(event.taskInfo().executorId());
      spilled.addAndGet(event.taskMetrics() == null ? 0 : event.taskMetrics().diskBytesSpilled());
    }
  }

  public static void main(String[] args) throws Exception {
    runAll(Language.JAVA, args);
  }

  static void runAll(Language language, String[] args) throws Exception {
    int first = Integer.parseInt(args[0]);
    boolean withOrder = Boolean.parseBoolean(args[4]);
    SparkConf conf =
        new SparkConf()
            .setAppName("pipelines")
            .set("spark.task.maxFailures", "1")
            .set("spark.serializer", "org.apache.spark.serializer." + args[2] + "Serializer");
    Usage usage = new Usage();
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      context.sc().addSparkListener(usage);
      context.setCheckpointDir(args[3]);
      ExecutorService threads = Executors.newFixedThreadPool(THREADS);
      List<Future<List<String>>> results =
          IntStream.range(first, first + Integer.parseInt(args[1]))
              .mapToObj(seed -> threads.submit(() -> run(context, language, seed, withOrder)))
              .toList();
      threads.shutdown();
      for (Future<List<String>> result : results) {
        result.get().forEach(System.out::println);
      }
    }
    System.err.println("spilled bytes: " + usage.spilled);
    System.err.println("executors used: " + usage.executors.size());
  }

  private static List<String> run(
      JavaSparkContext context, Language language, int seed, boolean withOrder) {
    Pipeline pipeline = new Pipeline(context, language, seed);
    Positional positional = Positional.values()[seed % Positional.values().length];
    List<String> lines = new ArrayList<>();
    try {
      Rows rows = pipeline.build();
      lines.add("seed " + seed + ": " + pipeline.describe(rows));
      if (withOrder) {
        String order =
            positional.describe(rows, () -> new Pipeline(context, language, seed).build());
        lines.add("order " + seed + ": " + pipeline + " " + order);
      }
    } catch (Exception | AssertionError thrown) {
      thrown.printStackTrace();
      String failure =
          seed
              + ": "
              + pipeline
              + " UNEXPECTED "
              + thrown.toString().lines().findFirst().orElseThrow();
      if (lines.isEmpty()) {
        lines.add("seed " + failure);
      }
      if (withOrder) {
        lines.add("order " + failure);
      }
    }
    return lines;
  }
}
