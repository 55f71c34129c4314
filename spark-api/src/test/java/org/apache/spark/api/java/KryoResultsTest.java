package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;

/** What actions return can be sent back to tasks under Kryo. */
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
}
