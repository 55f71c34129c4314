package dev.heddle.programs;

import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.refused;
import static dev.heddle.programs.Report.show;

import com.esotericsoftware.kryo.Kryo;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.serializer.KryoSerializer;
import scala.Tuple2;

/** Groups by keys that Spark gets wrong between JVMs, or under Kryo. */
public final class Keys {
  private Keys() {}

  enum Day {
    MONDAY,
    TUESDAY,
    WEDNESDAY,
    THURSDAY,
    FRIDAY,
    SATURDAY,
    SUNDAY
  }

  record Shift(Day day) implements Serializable {}

  /** JVMs that have done the same things draw the same hash codes, so each first skips a few. */
  private static Day day(int number) {
    for (int skipped = 0; skipped < 100 * TaskContext.getPartitionId(); skipped++) {
      System.identityHashCode(new Object());
    }
    return Day.values()[number % 7];
  }

  /** Not {@code Serializable}. */
  record Point(int x, int y) {}

  /** Notes that it was called. */
  public static final class Registrator implements KryoRegistrator {
    static volatile boolean called;

    @Override
    public void registerClasses(Kryo kryo) {
      called = true;
      kryo.register(BitSet.class);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    SparkConf conf =
        new SparkConf()
            .setAppName("keys")
            .set("spark.task.maxFailures", "1")
            .set("spark.serializer", KryoSerializer.class.getName())
            .set("spark.kryo.registrator", Registrator.class.getName());
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      // A barrier stage needs both executors at once, so the keys are made in two JVMs.
      JavaRDD<Integer> numbers = context.parallelize(range(140), 2);
      JavaRDD<Integer> spread =
          numbers
              .rdd()
              .barrier()
              .<Integer>mapPartitions(
                  (scala.Function1<
                              scala.collection.Iterator<Integer>,
                              scala.collection.Iterator<Integer>>
                          & Serializable)
                      rows -> rows,
                  false,
                  numbers.classTag())
              .toJavaRDD();
      show(
          "JVMs",
          () -> Set.copyOf(spread.map(n -> ProcessHandle.current().pid()).collect()).size());
      show(
          "enums",
          () ->
              Report.sorted(
                  spread
                      .mapToPair(n -> new Tuple2<>(day(n), 1))
                      .reduceByKey(Integer::sum, 16)
                      .values()
                      .collect()));
      show(
          "enums in tuples",
          () ->
              Report.sorted(
                  spread
                      .mapToPair(n -> new Tuple2<>(new Tuple2<>("a", day(n)), 1))
                      .reduceByKey(Integer::sum, 16)
                      .values()
                      .collect()));
      show(
          "records",
          () ->
              numbers
                  .mapToPair(n -> new Tuple2<>(new Point(n % 2, 0), new Point(1, n)))
                  .reduceByKey((a, b) -> new Point(a.x() + b.x(), a.y() + b.y()))
                  .collectAsMap());
      show("registrator", () -> Registrator.called);
      refused(
          "arrays",
          "Cannot group by keys of byte[]",
          () -> numbers.groupBy(n -> new byte[] {1}).count());
      refused(
          "enums in records",
          "Cannot group by keys of " + Shift.class.getName(),
          () -> spread.groupBy(n -> new Shift(day(n)), 64).count());
    }
  }
}
