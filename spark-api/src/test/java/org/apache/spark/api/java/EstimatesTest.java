package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.junit.jupiter.api.Test;

/** What cannot be compared with Spark row for row. */
class EstimatesTest extends LocalContext {
  private static volatile CountDownLatch release;

  @Test
  void anApproximateActionScalesUpWhatHasFinished() {
    release = new CountDownLatch(1);
    JavaDoubleRDD values =
        numbers(4000, 4)
            .mapToDouble(
                n -> {
                  if (n == 3999) {
                    release.await();
                  }
                  return n % 10;
                });
    List<PartialResult<BoundedDouble>> results = new ArrayList<>();
    // Only the last partition waits, and every other has the same sum.
    for (long timeout = 100;
        results.isEmpty() || results.get(0).initialValue().confidence() == 0;
        timeout *= 2) {
      release.countDown();
      release = new CountDownLatch(1);
      results.add(0, values.sumApprox(timeout, 0.99));
    }
    PartialResult<BoundedDouble> sum = results.get(0);
    assertThat(sum.isInitialValueFinal()).isFalse();
    assertThat(sum.initialValue().mean()).isBetween(17_999.9, 18_000.1);
    assertThat(sum.initialValue().low()).isBetween(14_000.0, 17_999.0);
    assertThat(sum.initialValue().high()).isBetween(18_001.0, 22_000.0);
    release.countDown();
    assertThat(sum.getFinalValue().low()).isBetween(17_999.9, 18_000.1);
  }

  @Test
  void sortedPartitionsAreEvenAlsoWhenTheInputIsSkewed() {
    JavaRDD<Integer> skewed = numbers(100_000, 1).union(numbers(39, 39));
    assertThat(skewed.sortBy(n -> n, true, 10).glom().map(List::size).collect())
        .hasSize(10)
        .allMatch(size -> size > 3000 && size < 20_000);
  }

  @Test
  void sortsInDifferentOrdersDoNotShareAPartitioner() {
    JavaPairRDD<Integer, Integer> pairs = numbers(9, 1).keyBy(n -> n);
    JavaPairRDD<Integer, Integer> up = pairs.sortByKey(new ByMultiple(1), true, 2);
    JavaPairRDD<Integer, Integer> down = pairs.sortByKey(new ByMultiple(-1), true, 2);
    assertThat(up.join(down).count()).isEqualTo(9);
  }

  private record ByMultiple(int factor) implements Comparator<Integer>, Serializable {
    @Override
    public int compare(Integer first, Integer second) {
      return Integer.compare(first * factor, second * factor);
    }
  }
}
