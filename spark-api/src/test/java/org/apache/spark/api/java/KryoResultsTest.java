package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.Text;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** What comes back to the driver can be sent out to tasks again under Kryo. */
class KryoResultsTest extends LocalContext {
  @Override
  SparkConf settings() {
    return super.settings().set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
  }

  @Test
  void aCopyOfAMapStillFindsNumbersOfAnyType() {
    Map<?, Integer> byLong = numbers(3, 2).keyBy(n -> (long) n).collectAsMap();
    assertThat(context.parallelize(List.of(byLong), 1).map(map -> map.get(2)).first()).isEqualTo(2);
  }

  @Test
  void keysThatAreNotSerializableAreSorted() {
    JavaPairRDD<Text, String> pairs =
        context
            .parallelize(List.of("d", "b", "a", "c"), 2)
            .mapToPair(word -> new Tuple2<>(new Text(word), word));
    assertThat(pairs.sortByKey(true, 2).values().collect()).containsExactly("a", "b", "c", "d");
  }
}
