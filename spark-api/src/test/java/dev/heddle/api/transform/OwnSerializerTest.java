package dev.heddle.api.transform;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

class OwnSerializerTest {
  /** Shows whether Java serialization or Kryo copied it. */
  public static final class Marked implements Serializable {
    private static final long serialVersionUID = 1L;
    String copiedBy = "Kryo";

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      copiedBy = "Java";
    }
  }

  @ParameterizedTest
  @CsvSource({"Java, Kryo, true", "Kryo, Java, true", "Kryo, Java, false", "Kryo, Kryo, true"})
  void combineByKeyShufflesByTheSerializerThatItIsGiven(String usual, String given, boolean early) {
    SparkConf conf =
        new SparkConf()
            .setMaster("local")
            .setAppName("own")
            .set("spark.ui.enabled", "false")
            .set("spark.serializer", "org.apache.spark.serializer." + usual + "Serializer");
    Serializer own = given.equals("Kryo") ? new KryoSerializer(conf) : new JavaSerializer(conf);
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      assertThat(
              context
                  .parallelize(List.of(1, 2, 1, 2), 2)
                  .mapToPair(key -> new Tuple2<>(key, new Marked()))
                  .combineByKey(
                      value -> value,
                      (first, next) -> first,
                      (first, next) -> first,
                      new HashPartitioner(2),
                      early,
                      own)
                  .mapValues(value -> value.copiedBy)
                  .collect())
          .containsExactly(new Tuple2<>(2, given), new Tuple2<>(1, given));
    }
  }
}
