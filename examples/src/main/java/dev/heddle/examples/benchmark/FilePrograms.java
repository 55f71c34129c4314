package dev.heddle.examples.benchmark;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Programs that read files and write files. */
final class FilePrograms {
  private FilePrograms() {}

  private static long saveAndDigest(Data data, JavaRDD<String> lines) {
    lines.saveAsTextFile(data.output());
    return Data.digest(data.context().textFile(data.output()));
  }

  /** Traffic by day and path, with tuples for keys and values. */
  static Object logReport(Data data) {
    return saveAndDigest(
        data,
        data.accessLog()
            .map(line -> line.split(" "))
            .filter(cells -> cells[2].equals("200"))
            .mapToPair(
                cells ->
                    new Tuple2<>(
                        new Tuple2<>(Integer.parseInt(cells[0]) / 86_400, cells[4]),
                        new Tuple2<>(1L, Long.parseLong(cells[3]))))
            .reduceByKey(
                (first, second) -> new Tuple2<>(first._1() + second._1(), first._2() + second._2()))
            .map(Tuple2::toString));
  }

  static Object sortFile(Data data) {
    data.accessLog().sortBy(line -> line, true, Data.PARTITIONS).saveAsTextFile(data.output());
    return data.context().textFile(data.output() + "/part-00000").take(100);
  }

  static Object cleanAndCompress(Data data) {
    data.accessLog()
        .filter(line -> line.contains(" 404 "))
        .map(line -> line.replace(' ', ','))
        .repartition(16)
        .coalesce(4)
        .saveAsTextFile(data.output(), GzipCodec.class);
    JavaRDD<String> saved = data.context().textFile(data.output());
    return List.of(Data.digest(saved), saved.zipWithIndex().values().reduce(Long::sum));
  }

  /** An inverted index of thousands of files, read both whole and by line. */
  static Object smallFiles(Data data) {
    JavaRDD<String> index =
        data.context()
            .wholeTextFiles(data.input("notes"), Data.PARTITIONS)
            .flatMapToPair(
                file -> {
                  String name = file._1().substring(file._1().lastIndexOf('/') + 1);
                  return Arrays.stream(file._2().replace('\n', ' ').split(" "))
                      .map(word -> new Tuple2<>(word, name))
                      .iterator();
                })
            .aggregateByKey(
                new TreeSet<String>(),
                (names, name) -> {
                  names.add(name);
                  return names;
                },
                (names, more) -> {
                  names.addAll(more);
                  return names;
                })
            .map(Tuple2::toString);
    return List.of(
        saveAndDigest(data, index), data.context().textFile(data.input("notes")).count());
  }

  static Object sequenceFiles(Data data) {
    data.accessLog()
        .mapToPair(
            line ->
                new Tuple2<>(
                    new Text(line.split(" ")[1]),
                    new BytesWritable(line.getBytes(StandardCharsets.UTF_8))))
        .saveAsHadoopFile(
            data.output(), Text.class, BytesWritable.class, SequenceFileOutputFormat.class);
    return Data.digest(
        data.context()
            .sequenceFile(data.output(), Text.class, BytesWritable.class)
            .mapToPair(pair -> new Tuple2<>(pair._1().toString(), pair._2().copyBytes()))
            .reduceByKey((first, second) -> Arrays.compare(first, second) > 0 ? first : second)
            .map(pair -> Arrays.hashCode(pair._2())));
  }
}
