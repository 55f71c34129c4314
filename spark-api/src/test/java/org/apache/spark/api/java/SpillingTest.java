package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.StreamSupport;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Awkward keys and values, with almost no memory. */
class SpillingTest extends LocalContext {
  @Override
  SparkConf settings() {
    return super.settings().set("spark.memory.fraction", "0.0002");
  }

  @Test
  void nullsAndEqualHashCodesGroupAsInAMap() {
    // "Aa" and "BB" have the same hash code.
    List<String> stems = Arrays.asList(null, "AaAa", "AaBB", "BBAa", "BBBB");
    Random random = new Random(1);
    List<Tuple2<String, Integer>> rows = new ArrayList<>();
    Map<String, List<Integer>> expected = new HashMap<>();
    for (int row = 0; row < 100_000; row++) {
      String stem = stems.get(random.nextInt(stems.size()));
      String key = stem == null ? null : stem + random.nextInt(8000);
      Integer value = row % 3 == 0 ? null : row;
      rows.add(new Tuple2<>(key, value));
      expected.computeIfAbsent(key, absent -> new ArrayList<>()).add(value);
    }
    AtomicLong spilled = new AtomicLong();
    context
        .sc()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onStageCompleted(SparkListenerStageCompleted event) {
                spilled.addAndGet(event.stageInfo().taskMetrics().diskBytesSpilled());
              }
            });
    Map<String, Iterable<Integer>> groups =
        context.parallelizePairs(rows, 3).groupByKey(2).collectAsMap();
    assertThat(groups).hasSameSizeAs(expected);
    Comparator<Integer> order = Comparator.nullsFirst(Comparator.naturalOrder());
    expected.forEach(
        (key, values) ->
            assertThat(
                    StreamSupport.stream(groups.get(key).spliterator(), false)
                        .sorted(order)
                        .toList())
                .isEqualTo(values.stream().sorted(order).toList()));
    context.stop();
    assertThat(spilled).hasPositiveValue();
  }
}
