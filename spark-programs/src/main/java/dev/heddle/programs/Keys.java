package dev.heddle.programs;

import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.refused;
import static dev.heddle.programs.Report.show;

import com.esotericsoftware.kryo.Kryo;
import dev.heddle.programs.Shift.Day;
import java.util.BitSet;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.serializer.KryoSerializer;
import scala.Tuple2;

/** Groups by keys that Spark gets wrong between JVMs, or under Kryo. */
public final class Keys {
  private Keys() {}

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
      JavaRDD<Integer> numbers = context.parallelize(range(140), 2);
      JavaRDD<Integer> spread = Spread.allAtOnce(numbers);
      show("JVMs", () -> Spread.jvms(spread));
      show(
          "enums",
          () ->
              Report.sorted(
                  spread
                      .mapToPair(n -> new Tuple2<>(Day.of(n), 1))
                      .reduceByKey(Integer::sum, 16)
                      .values()
                      .collect()));
      show(
          "enums in tuples",
          () ->
              Report.sorted(
                  spread
                      .mapToPair(n -> new Tuple2<>(new Tuple2<>("a", Day.of(n)), 1))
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
          () -> spread.groupBy(n -> new Shift(Day.of(n)), 64).count());
    }
  }
}
