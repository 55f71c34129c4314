package dev.heddle.examples;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Prints the commonest words of some text files. Arguments: input, and optionally a directory for
 * all counts.
 */
public final class WordCount {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");
  private static final int SHOWN = 10;

  private WordCount() {}

  public static void main(String[] args) {
    if (args.length < 1 || args.length > 2) {
      System.err.println("Usage: WordCount INPUT [OUTPUT]");
      System.exit(2);
    }
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("WordCount"))) {
      JavaPairRDD<String, Long> counts =
          context
              .textFile(args[0])
              .flatMap(
                  line ->
                      Arrays.asList(BETWEEN_WORDS.split(line.toLowerCase(Locale.ROOT))).iterator())
              .filter(word -> !word.isEmpty())
              .mapToPair(word -> new Tuple2<>(word, 1L))
              .reduceByKey(Long::sum);
      for (Tuple2<String, Long> count : counts.takeOrdered(SHOWN, new CommonestFirst())) {
        System.out.printf("%8d %s%n", count._2(), count._1());
      }
      if (args.length == 2) {
        counts.map(count -> count._1() + "\t" + count._2()).saveAsTextFile(args[1]);
      }
    }
  }

  private record CommonestFirst() implements Comparator<Tuple2<String, Long>>, Serializable {
    @Override
    public int compare(Tuple2<String, Long> first, Tuple2<String, Long> second) {
      int byCount = second._2().compareTo(first._2());
      return byCount == 0 ? first._1().compareTo(second._1()) : byCount;
    }
  }
}
