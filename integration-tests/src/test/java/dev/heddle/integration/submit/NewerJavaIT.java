package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heddle.integration.harness.Submit;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs on the JDK that {@code JAVA_25_HOME} names, beside the one that runs the tests. */
class NewerJavaIT {
  private static final String NEWER = System.getenv("JAVA_25_HOME");

  @BeforeAll
  static void requireTheJdk() {
    assumeTrue(NEWER != null || "true".equals(System.getenv("CI")), "JAVA_25_HOME is not set");
    assertThat(NEWER).as("JAVA_25_HOME").isNotNull();
  }

  @ParameterizedTest
  @CsvSource({
    "true, true, JavaSerializer",
    "true, false, KryoSerializer",
    "false, true, JavaSerializer"
  })
  void aJobRunsOnEitherJdk(boolean newerDriver, boolean newerExecutor, String serializer) {
    String usual = System.getProperty("java.home");
    int release = Runtime.version().feature();
    List<String> printed =
        Submit.client()
            .environment("JAVA_HOME", newerDriver ? NEWER : usual)
            .conf("spark.executorEnv.JAVA_HOME", newerExecutor ? NEWER : usual)
            .conf("spark.serializer", "org.apache.spark.serializer." + serializer)
            .run(Program.class, "/newer-java-" + UUID.randomUUID())
            .succeeded();
    assertThat(printed)
        .containsExactly(
            "driver " + (newerDriver ? 25 : release),
            "executor " + (newerExecutor ? 25 : release),
            "through a broadcast, a shuffle and a result: true",
            "through HDFS: [(0,1683), (1,1617), (2,1650)]");
  }

  static final class Program {
    public static void main(String[] arguments) {
      try (JavaSparkContext sc = new JavaSparkContext()) {
        JavaRDD<Integer> rows = sc.parallelize(IntStream.range(0, 100).boxed().toList(), 2);
        System.out.println("driver " + Runtime.version().feature());
        System.out.println("executor " + rows.map(row -> Runtime.version().feature()).first());

        Broadcast<List<Object>> sent = sc.broadcast(values());
        boolean intact =
            rows.map(row -> sent.value()).repartition(3).collect().stream()
                .allMatch(values()::equals);
        System.out.println("through a broadcast, a shuffle and a result: " + intact);

        rows.saveAsTextFile(arguments[0]);
        System.out.println(
            "through HDFS: "
                + sc.textFile(arguments[0])
                    .map(Integer::parseInt)
                    .keyBy(row -> row % 3)
                    .reduceByKey(Integer::sum)
                    .sortByKey()
                    .collect());
      }
    }

    /** The JDK's classes, whose private fields differ from one release to the next. */
    private static List<Object> values() {
      TreeMap<String, Integer> sorted = new TreeMap<>(Comparator.reverseOrder());
      sorted.putAll(Map.of("a", 1, "b", 2));
      return List.of(
          sorted,
          new ConcurrentHashMap<>(Map.of("c", 3)),
          BitSet.valueOf(new long[] {5}),
          new BigDecimal("1.50"),
          LocalDate.of(2024, 2, 29),
          Locale.CANADA_FRENCH,
          new UUID(1, 2));
    }
  }
}
