package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** {@code sampleByKeyExact} gives each key its fraction, rounded up, at any size and rate. */
class ExactSampleTest extends LocalContext {
  @Test
  void everyKeyGetsItsShare() {
    Random random = new Random(3);
    JavaPairRDD<Integer, Integer> pairs =
        numbers(1 << 15, 5).keyBy(Integer::numberOfTrailingZeros).cache();
    Map<Integer, Long> counts = pairs.countByKey();
    double[] rates = {0, 1e-6, 0.001, 0.1, 0.5, 0.999, 1};
    for (int seed = 0; seed < 20; seed++) {
      Map<Integer, Double> fractions = new HashMap<>();
      Map<Integer, Long> expected = new HashMap<>();
      counts.forEach(
          (key, count) -> {
            double rate = rates[random.nextInt(rates.length)];
            fractions.put(key, rate);
            expected.put(key, (long) Math.ceil(count * rate));
          });
      expected.values().removeIf(size -> size == 0);
      assertThat(pairs.sampleByKeyExact(seed % 2 == 0, fractions, seed).countByKey())
          .isEqualTo(expected);
    }
  }
}
