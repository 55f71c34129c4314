package dev.heddle.programs;

import static dev.heddle.programs.Report.all;
import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.refused;
import static dev.heddle.programs.Report.show;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.spi.ToolProvider;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.DoubleAccumulator;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** A context's own methods, and shared variables. */
final class ContextTour {
  private ContextTour() {}

  static void constructors() {
    String jar = JavaSparkContext.jarOfClass(Tour.class)[0];
    show(
        "jars of classes",
        () ->
            all(
                new File(jar).getName(),
                JavaSparkContext.jarOfObject(new ContextTour()).length,
                JavaSparkContext.jarOfClass(String.class)));
    List<Supplier<JavaSparkContext>> constructors =
        List.of(
            () -> new JavaSparkContext(),
            () -> new JavaSparkContext("local", "two"),
            () ->
                new JavaSparkContext(
                    "local[3]", "three", new SparkConf().set("spark.default.parallelism", "5")),
            () -> new JavaSparkContext("local", "four", "/opt/four", jar),
            () -> new JavaSparkContext("local", "five", "/opt/five", new String[] {jar}),
            () ->
                new JavaSparkContext(
                    "local", "six", "/opt/six", new String[0], Map.of("NAME", "value")));
    for (Supplier<JavaSparkContext> constructor : constructors) {
      JavaSparkContext context = constructor.get();
      show(
          "context",
          () ->
              all(
                  context.master(),
                  context.appName(),
                  context.defaultParallelism(),
                  context.defaultMinPartitions(),
                  context.getSparkHome().or("").startsWith("/opt/"),
                  context.getConf().get("spark.executorEnv.NAME", "unset"),
                  context.jars().contains(jar) && context.appName().startsWith("f")));
      context.stop(0);
      context.stop();
      refused("stopped", "stopped SparkContext", () -> context.parallelize(range(3)));
    }
    refused(
        "no master",
        "A master URL must be set",
        () -> new JavaSparkContext(new SparkConf(false).setAppName("a")));
  }

  @SuppressWarnings("unchecked") // Spark's union takes an array of a generic type.
  static void run(JavaSparkContext context, Path scratch) throws IOException {
    SparkContext inner = JavaSparkContext.toSparkContext(context);
    refused(
        "second context", "Only one SparkContext", () -> new JavaSparkContext("local", "second"));
    show(
        "same context",
        () ->
            all(
                SparkContext.getOrCreate() == inner,
                new JavaSparkContext(inner).sc() == JavaSparkContext.fromSparkContext(inner).sc()));
    show(
        "facts",
        () ->
            all(
                context.isLocal(),
                context.sparkUser(),
                context.version(),
                context.resources(),
                context.startTime() <= System.currentTimeMillis(),
                context.getReadOnlyConf().get("spark.app.name"),
                inner.applicationId().equals(context.getConf().getAppId()),
                inner.deployMode(),
                inner.isStopped()));
    context.setLogLevel("error");
    refused("log level", "", () -> context.setLogLevel("loud"));
    show("empty", () -> all(context.emptyRDD(), context.parallelize(List.of(), 3)));
    show(
        "slices",
        () ->
            all(
                context.parallelize(range(5)),
                context.parallelizePairs(List.of(new Tuple2<>(1, 2))),
                context.parallelizeDoubles(List.of(1.0, 2.0, 3.0))));
    refused(
        "no slices",
        "Positive number of partitions",
        () -> context.parallelize(range(5), 0).count());
    JavaRDD<Integer> numbers = context.parallelize(range(6), 2);
    JavaPairRDD<Integer, Integer> placed =
        numbers.keyBy(n -> n).partitionBy(new HashPartitioner(3));
    JavaDoubleRDD doubles = numbers.mapToDouble(n -> n);
    show(
        "unions",
        () ->
            all(
                context.union(numbers, context.emptyRDD(), numbers),
                context.union(placed, placed),
                context.union(doubles, doubles)));
    sharedVariables(context, numbers);
    addedFiles(context, scratch, numbers);
  }

  private static void sharedVariables(JavaSparkContext context, JavaRDD<Integer> numbers) {
    Broadcast<List<Integer>> table = context.broadcast(new ArrayList<>(List.of(5, 6)));
    show("broadcast", () -> numbers.map(n -> table.value().get(n % 2)));
    table.unpersist();
    show("broadcast again", () -> numbers.map(n -> table.getValue().get(0)));
    table.destroy();
    refused("destroyed", "after it was destroyed", () -> table.value());
    LongAccumulator sum = context.sc().longAccumulator("sum");
    DoubleAccumulator halves = context.sc().doubleAccumulator();
    CollectionAccumulator<Integer> seen = context.sc().collectionAccumulator();
    Greatest greatest = new Greatest();
    refused("unregistered", "must be registered", () -> numbers.foreach(n -> greatest.add(n)));
    context.sc().register(greatest, "greatest");
    numbers.foreach(
        n -> {
          sum.add(n);
          halves.add(n / 2.0);
          seen.add(n);
          greatest.add(n);
        });
    show(
        "accumulators",
        () ->
            all(
                sum.value(),
                sum.count(),
                sum.avg(),
                sum.name().get(),
                halves.sum(),
                halves.avg(),
                Report.sorted(seen.value()),
                greatest.value(),
                sum.copy().sum(),
                seen.isZero()));
    context.setLocalProperty("colour", "blue");
    show(
        "task context",
        () ->
            numbers.map(
                n -> {
                  TaskContext task = TaskContext.get();
                  return all(
                      task.partitionId(),
                      TaskContext.getPartitionId(),
                      task.numPartitions(),
                      task.attemptNumber(),
                      task.stageAttemptNumber(),
                      task.cpus(),
                      task.isCompleted(),
                      task.isInterrupted(),
                      task.getLocalProperty("colour"));
                }));
    context.setLocalProperty("colour", null);
    show("property removed", () -> context.getLocalProperty("colour"));
  }

  private static void addedFiles(JavaSparkContext context, Path scratch, JavaRDD<Integer> numbers)
      throws IOException {
    Path tree = Files.createDirectories(scratch.resolve("tree"));
    Files.writeString(tree.resolve("leaf.txt"), "leaf");
    context.addFile(Files.writeString(scratch.resolve("added.txt"), "added").toString());
    refused("directory as a file", "is a directory", () -> context.addFile(tree.toString()));
    refused("missing file", "absent", () -> context.addFile(scratch.resolve("absent").toString()));
    context.addFile(tree.toString(), true);
    show(
        "added files",
        () ->
            numbers.map(
                n ->
                    Files.readString(
                        Path.of(SparkFiles.get(n < 3 ? "added.txt" : "tree/leaf.txt")))));
    Path jar = scratch.resolve("added.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.err, System.err, "cf", jar.toString(), "-C", tree.toString(), ".");
    context.addJar(jar.toString());
    show(
        "added jar",
        () ->
            numbers.map(
                n ->
                    Thread.currentThread().getContextClassLoader().getResource("leaf.txt")
                        != null));
  }

  private static final class Greatest extends AccumulatorV2<Integer, Integer> {
    private static final long serialVersionUID = 1L;

    private int greatest;

    @Override
    public boolean isZero() {
      return greatest == 0;
    }

    @Override
    public Greatest copy() {
      Greatest copy = new Greatest();
      copy.merge(this);
      return copy;
    }

    @Override
    public void reset() {
      greatest = 0;
    }

    @Override
    public void add(Integer value) {
      greatest = Math.max(greatest, value);
    }

    @Override
    public void merge(AccumulatorV2<Integer, Integer> other) {
      add(other.value());
    }

    @Override
    public Integer value() {
      return greatest;
    }
  }
}
