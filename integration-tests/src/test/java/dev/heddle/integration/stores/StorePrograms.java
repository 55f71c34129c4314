package dev.heddle.integration.stores;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Programs whose first argument is a directory in an object store. */
final class StorePrograms {
  private StorePrograms() {}

  private static JavaRDD<Integer> numbers(JavaSparkContext context) {
    return context.parallelize(IntStream.rangeClosed(1, 100).boxed().toList(), 3);
  }

  private static int sumIn(JavaSparkContext context, String directory) {
    return context
        .textFile(directory)
        .map(line -> Integer.valueOf(line.split("\t", -1)[0]))
        .reduce(Integer::sum);
  }

  private static String read(String file, Configuration configuration) throws IOException {
    try (FileSystem files = FileSystem.newInstance(new Path(file).toUri(), configuration);
        InputStream in = files.open(new Path(file))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** Reads the file {@code input}, saves and checkpoints. It leaves its context running. */
  static final class Tour {
    public static void main(String[] arguments) {
      String root = arguments[0];
      JavaSparkContext context = new JavaSparkContext();
      System.out.println("input " + sumIn(context, root + "/input"));
      numbers(context).saveAsTextFile(root + "/text");
      System.out.println("text " + sumIn(context, root + "/text"));
      context.setCheckpointDir(root + "/checkpoints");
      JavaRDD<Integer> kept = numbers(context).map(number -> 2 * number);
      kept.checkpoint();
      kept.count();
      System.out.println("checkpoint " + kept.isCheckpointed() + " " + kept.reduce(Integer::sum));
      String id = context.hadoopConfiguration().get("fs.s3a.access.key");
      String secret = context.hadoopConfiguration().get("fs.s3a.secret.key");
      System.out.println(
          "own configuration "
              + numbers(context).map(number -> root).map(in -> readAs(in, id, secret)).first());
    }

    /** Many programs make a configuration of their own, which has only Hadoop's defaults. */
    private static String readAs(String root, String id, String secret) throws IOException {
      Configuration own = new Configuration();
      own.set("fs.s3a.access.key", id);
      own.set("fs.s3a.secret.key", secret);
      return read(root + "/input", own);
    }
  }

  /** Saves with each of S3A's committers, once with a task that fails. */
  static final class Committers {
    public static void main(String[] arguments) throws IOException {
      try (JavaSparkContext context = new JavaSparkContext()) {
        for (String committer : List.of("magic", "directory", "partitioned")) {
          Configuration job = new Configuration(context.hadoopConfiguration());
          job.set("fs.s3a.committer.name", committer);
          job.setBoolean("fs.s3a.committer.require.uuid", true);
          String output = arguments[0] + "/" + committer;
          save(numbers(context).map(Committers::failOnce), output, job);
          Matcher used =
              Pattern.compile("\"committer\" ?: ?\"(\\w+)")
                  .matcher(read(output + "/_SUCCESS", job));
          System.out.println(
              (used.find() ? used.group(1) : "no committer") + " " + sumIn(context, output));
          try {
            save(numbers(context).map(number -> 1 / (100 - number)), output + "-failed", job);
          } catch (Exception expected) {
            Path left = new Path(output + "-failed/{part*,_SUCCESS}");
            FileStatus[] found = left.getFileSystem(job).globStatus(left);
            System.out.println("a failed job leaves " + Arrays.toString(found));
          }
        }
      }
    }

    private static int failOnce(int number) {
      if (number == 50 && TaskContext.get().attemptNumber() == 0) {
        throw new IllegalStateException("The first attempt fails in mid-file.");
      }
      return number;
    }

    private static void save(JavaRDD<Integer> numbers, String output, Configuration job) {
      numbers
          .mapToPair(number -> new Tuple2<>(number, "x"))
          .saveAsNewAPIHadoopFile(output, Integer.class, String.class, TextOutputFormat.class, job);
    }
  }

  /** Reads a file that came with it, and one that it adds after setting the keys in its code. */
  static final class Brought {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = new JavaSparkContext()) {
        context.hadoopConfiguration().set("fs.s3a.secret.key", S3Server.SECRET);
        context.addFile(arguments[0] + "/input");
        context
            .parallelize(Arrays.asList(arguments).subList(1, arguments.length), 1)
            .map(name -> name + " " + Files.readString(java.nio.file.Path.of(SparkFiles.get(name))))
            .collect()
            .forEach(System.out::println);
      }
    }
  }

  /** Says who may read the copies of the submitter's keys. */
  static final class KeyFiles {
    private static final String NAME = "__spark_hadoop_conf__.xml";

    public static void main(String[] arguments) throws IOException {
      try (JavaSparkContext context = new JavaSparkContext()) {
        System.out.println("input " + sumIn(context, arguments[0] + "/input"));
        System.out.println(numbers(context).map(number -> permissions()).first());
        System.out.println("files " + context.sc().listFiles().size());
      }
    }

    private static String permissions() throws IOException {
      Path staged = new Path(System.getenv("SPARK_YARN_STAGING_DIR"), NAME);
      return "staged "
          + staged.getFileSystem(new Configuration()).getFileStatus(staged).getPermission()
          + ", on the node "
          + PosixFilePermissions.toString(
              Files.getPosixFilePermissions(java.nio.file.Path.of(NAME)));
    }
  }

  /**
   * Saves rows that a shuffle places at random, into each directory. The one executor dies in the
   * last task, when the others have committed.
   */
  static final class RolledBack {
    public static void main(String[] directories) {
      try (JavaSparkContext context = new JavaSparkContext()) {
        for (String directory : directories) {
          JavaPairRDD<Integer, Integer> keyed =
              numbers(context).keyBy(number -> ThreadLocalRandom.current().nextInt());
          try {
            keyed
                .groupByKey(4)
                .values()
                .flatMap(Iterable::iterator)
                .map(RolledBack::dieOnce)
                .saveAsTextFile(directory);
            System.out.println("saved " + sumIn(context, directory));
          } catch (Exception e) {
            System.out.println(e.getMessage().lines().findFirst().orElseThrow());
          }
        }
      }
    }

    private static int dieOnce(int number) {
      TaskContext task = TaskContext.get();
      if (task.partitionId() == 3 && task.stageAttemptNumber() == 0 && task.attemptNumber() == 0) {
        Runtime.getRuntime().halt(1);
      }
      return number;
    }
  }
}
