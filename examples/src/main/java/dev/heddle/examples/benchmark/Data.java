package dev.heddle.examples.benchmark;

import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The programs' seeded input, and the places of their files. */
record Data(JavaSparkContext context, String directory, double scale) {
  static final int PARTITIONS = 8;

  /** Makes the record with a given number. */
  interface Maker<T> extends Serializable {
    T make(long number, SplittableRandom random);
  }

  int scaled(int count) {
    return (int) Math.max(PARTITIONS, count * scale);
  }

  <T> JavaRDD<T> generate(int count, Maker<T> maker) {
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
  static int skewed(SplittableRandom random, int bound) {
    return (int) Math.pow(bound, random.nextDouble()) - 1;
  }

  /** A sum of hash codes, which does not depend on the order of the records. */
  static <T> long digest(JavaRDD<T> records) {
    return records.aggregate(0L, (sum, record) -> sum + record.hashCode(), Long::sum);
  }

  /** Lines of: second, user, status, bytes and path. */
  JavaRDD<String> accessLog() {
    return context.textFile(input("log"), PARTITIONS);
  }

  String input(String name) {
    return directory + "/input-" + scale + "/" + name;
  }

  String output() {
    return directory + "/output";
  }

  void clearOutput() throws IOException {
    Path output = new Path(output());
    output.getFileSystem(context.hadoopConfiguration()).delete(output, true);
  }

  /** Does nothing if they are there. */
  String writeInputs() throws IOException {
    Path inputs = new Path(input(""));
    org.apache.hadoop.fs.FileSystem files = inputs.getFileSystem(context.hadoopConfiguration());
    if (!files.exists(new Path(input("notes/_SUCCESS")))) {
      files.delete(inputs, true);
      int users = scaled(200_000);
      generate(
              5_000_000,
              (number, random) ->
                  (1_700_000_000 + random.nextInt(30 * 86_400))
                      + " user"
                      + random.nextInt(users)
                      + (random.nextInt(20) == 0 ? " 404 " : " 200 ")
                      + random.nextInt(50_000)
                      + " /shop/catalogue/item/"
                      + skewed(random, 100_000))
          .saveAsTextFile(input("log"));
      int notes = scaled(2_000);
      generate(
              context,
              notes * 40,
              notes,
              (number, random) ->
                  IntStream.range(0, 12)
                      .mapToObj(word -> "w" + skewed(random, 50_000))
                      .collect(Collectors.joining(" ")))
          .saveAsTextFile(input("notes"));
    }
    return inputs.getName();
  }
}
