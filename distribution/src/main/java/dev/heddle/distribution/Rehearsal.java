package dev.heddle.distribution;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/**
 * Does a little of what most programs do, so that the build can see which classes they load and
 * archive them for class-data sharing. Its arguments are directories to write to.
 */
public final class Rehearsal {
  private record Word(String text, List<Integer> lengths) implements Serializable {}

  private static final class Count implements Serializable {
    private static final long serialVersionUID = 1;
    long total = 1;

    Count add(Count other) {
      total += other.total;
      return this;
    }
  }

  private Rehearsal() {}

  public static void main(String[] directories) {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      for (String directory : directories) {
        context.parallelize(List.of("to be or not", "to be"), 2).saveAsTextFile(directory);
        compute(context, context.textFile(directory));
      }
    }
  }

  private static void compute(JavaSparkContext context, JavaRDD<String> lines) {
    Broadcast<Map<String, Long>> weights = context.broadcast(Map.of("be", 2L));
    LongAccumulator seen = context.sc().longAccumulator();
    JavaRDD<String> words =
        lines.flatMap(line -> Arrays.asList(line.split("\\s+")).iterator()).cache();
    JavaPairRDD<String, Long> counts =
        words
            .mapToPair(word -> new Tuple2<>(word, weights.value().getOrDefault(word, 1L)))
            .reduceByKey(Long::sum)
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    JavaPairRDD<Integer, Word> byLength =
        words
            .distinct()
            .mapToPair(word -> new Tuple2<>(word.length(), new Word(word, new ArrayList<>())));
    JavaPairRDD<Long, Count> totals =
        counts.mapToPair(count -> new Tuple2<>(count._2(), new Count())).reduceByKey(Count::add);
    words.union(words).repartition(3).filter(word -> !word.isEmpty()).foreach(word -> seen.add(1));
    List<Object> results =
        List.of(
            counts.sortByKey().collect(),
            counts.leftOuterJoin(counts.mapValues(Long::doubleValue)).collectAsMap(),
            byLength.groupByKey().join(byLength).count(),
            totals.values().map(count -> count.total).reduce(Long::sum),
            words.countByValue(),
            words.take(2));
    LoggerFactory.getLogger("rehearsal").info("{} words gave {}", seen.value(), results);
  }
}
