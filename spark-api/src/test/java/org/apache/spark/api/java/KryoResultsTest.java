package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.api.action.Trail;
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
  void aZeroValueIsCopiedByTheSerializerThatSparkUsesThere() {
    JavaRDD<Integer> one = numbers(1, 1);
    assertThat(one.aggregate(new Trail(), (a, n) -> a.join(n), (a, b) -> a.join(b)).steps)
        .isEqualTo("K(J+K)");
    assertThat(one.map(n -> new Trail()).fold(new Trail(), (a, b) -> a.join(b)).steps)
        .isEqualTo("J(J()K)");
    assertThat(
            numbers(2, 2)
                .treeAggregate(new Trail(), (a, n) -> a.join(n), (a, b) -> a.join(b), 2, true)
                .steps)
        .isEqualTo("J(J(K(J+)K(K(J+)K))K)");
    JavaPairRDD<Integer, Trail> byKey =
        one.keyBy(n -> n).aggregateByKey(new Trail(), (a, n) -> a.join(n), (a, b) -> a.join(b));
    assertThat(byKey.map(pair -> pair._2().steps).collect()).containsExactly("K+K");
  }

  @Test
  void aZeroValueNeedNotBeSerializable() {
    Text zero = new Text("-");
    assertThat(numbers(1, 1).map(n -> new Text("a")).fold(zero, (a, b) -> new Text(a + "" + b)))
        .hasToString("--a");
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
