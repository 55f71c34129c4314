package dev.heddle.examples.benchmark;

import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The programs' seeded input, and the places of their files. */
public record Data(JavaSparkContext context, String directory, double scale) {
  public static final int PARTITIONS = 8;

  /** Makes the record with a given number. */
  public interface Maker<T> extends Serializable {
    T make(long number, SplittableRandom random);
  }

  public int scaled(int count) {
    return (int) Math.max(PARTITIONS, count * scale);
  }

  public <T> JavaRDD<T> generate(int count, Maker<T> maker) {
    return generate(context, scaled(count), PARTITIONS, maker);
  }

  private static <T> JavaRDD<T> generate(
      JavaSparkContext context, int count, int partitions, Maker<T> maker) {
    long each = count / partitions;
    return context
        .parallelize(IntStream.range(0, partitions).boxed().toList(), partitions)
        .flatMap(
            partition -> {
              SplittableRandom random = new SplittableRandom(partition * 31L + count);
              return new Iterator<T>() {
                private long next = partition * each;

                @Override
                public boolean hasNext() {
                  return next < (partition + 1) * each;
                }

                @Override
                public T next() {
                  return maker.make(next++, random);
                }
              };
            });
  }

  <K, V> JavaPairRDD<K, V> pairs(int count, Maker<Tuple2<K, V>> maker) {
    return JavaPairRDD.fromJavaRDD(generate(count, maker));
  }

  /** A number below the bound. Small ones are far more frequent. */
  public static int skewed(SplittableRandom random, int bound) {
    return (int) Math.pow(bound, random.nextDouble()) - 1;
  }

  /** A sum of hash codes, which does not depend on the order of the records. */
  public static <T> long digest(JavaRDD<T> records) {
    return records.aggregate(0L, (sum, record) -> sum + record.hashCode(), Long::sum);
  }

  /** Lines of: second, user, status, bytes and path. */
  JavaRDD<String> accessLog() {
    return context.textFile(input("log"), PARTITIONS);
  }

  public String input(String name) {
    return directory + "/input-" + scale + "/" + name;
  }

  public String output() {
    return directory + "/output";
  }

  /** Leaves nothing of an earlier job for the next to reuse. */
  void clearCachesAndOutput() throws IOException {
    context.getPersistentRDDs().values().forEach(cached -> cached.unpersist(true));
    files().delete(new Path(output()), true);
  }

  private FileSystem files() throws IOException {
    return new Path(directory).getFileSystem(context.hadoopConfiguration());
  }

  /** Gives the path of the named input to the writer, unless that input is complete. */
  public void writeOnce(String name, Consumer<String> writer) throws IOException {
    if (!files().exists(new Path(input(name), "_SUCCESS"))) {
      files().delete(new Path(input(name)), true);
      writer.accept(input(name));
    }
  }

  void writeLogAndNotes() throws IOException {
    writeOnce("log", path -> generateLog().saveAsTextFile(path));
    writeOnce("notes", path -> generateNotes().saveAsTextFile(path));
  }

  private JavaRDD<String> generateLog() {
    int users = scaled(200_000);
    return generate(
        5_000_000,
        (number, random) ->
            (1_700_000_000 + random.nextInt(30 * 86_400))
                + " user"
                + random.nextInt(users)
                + (random.nextInt(20) == 0 ? " 404 " : " 200 ")
                + random.nextInt(50_000)
                + " /shop/catalogue/item/"
                + skewed(random, 100_000));
  }

  private JavaRDD<String> generateNotes() {
    int notes = scaled(2_000);
    return generate(
        context,
        notes * 40,
        notes,
        (number, random) ->
            IntStream.range(0, 12)
                .mapToObj(word -> "w" + skewed(random, 50_000))
                .collect(Collectors.joining(" ")));
  }
}
