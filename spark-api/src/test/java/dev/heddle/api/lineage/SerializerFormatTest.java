package dev.heddle.api.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

/** Shuffles by serializers that are not the two that Heddle's encoding stands in for. */
class SerializerFormatTest {
  /** Has one stream serve all reducers. */
  private static final class OwnKryo extends KryoSerializer {
    private static final long serialVersionUID = 1L;

    OwnKryo(SparkConf conf) {
      super(conf);
    }
  }

  /** Writes streams that have a header, and that refer back to earlier records. */
  private static final class OwnJava extends Serializer implements Serializable {
    private static final long serialVersionUID = 1L;

    @Override
    public SerializerInstance newInstance() {
      return new JavaSerializer(new SparkConf(false)).newInstance();
    }
  }

  @ParameterizedTest
  @CsvSource({"true, none", "false, none", "true, early", "false, early", "false, late"})
  void pairsArriveCombinedAndSorted(boolean kryo, String combining) {
    SparkConf conf = new SparkConf(false).set("spark.ui.enabled", "false");
    List<Tuple2<Integer, String>> pairs =
        IntStream.range(0, 30_000)
            .mapToObj(n -> new Tuple2<>(n * 7 % 10_000, "v" + n % 3))
            .toList();
    List<Tuple2<Integer, String>> expected = new ArrayList<>(pairs);
    if (!combining.equals("none")) {
      Map<Integer, String> joined = new HashMap<>();
      pairs.forEach(pair -> joined.merge(pair._1(), pair._2(), String::concat));
      expected.clear();
      joined.forEach((key, text) -> expected.add(new Tuple2<>(key, text)));
    }
    expected.sort(
        Comparator.<Tuple2<Integer, String>>comparingInt(pair -> pair._1() % 3)
            .thenComparing(Tuple2::_1));

    try (JavaSparkContext context = new JavaSparkContext("local[2]", "test", conf)) {
      Exchange<Integer, String, String> exchange =
          new Exchange<>(
              new HashPartitioner(3),
              kryo ? new OwnKryo(conf) : new OwnJava(),
              combining.equals("none")
                  ? null
                  : new Aggregator<>(value -> value, String::concat, String::concat),
              combining.equals("early"),
              new Exchange.Sorting<>(null, true));
      assertThat(
              new ShuffledRDD<>(context.parallelizePairs(pairs, 4).rdd(), exchange)
                  .toJavaRDD()
                  .collect())
          .isEqualTo(expected);
    }
  }
}
