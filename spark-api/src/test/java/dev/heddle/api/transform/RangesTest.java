package dev.heddle.api.transform;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.junit.jupiter.api.Test;

/** Compares ranges, up to the ends of the longs, with counting in numbers that cannot overflow. */
class RangesTest {
  @Test
  void everySliceHasItsShareOfTheNumbers() {
    SparkContext context = new SparkContext("local[2]", "test", new SparkConf(false));
    try {
      Random random = new Random(1);
      for (int round = 0; round < 100; round++) {
        int shift = round % 2 == 0 ? 0 : 58;
        long start = round % 10 == 0 ? Long.MIN_VALUE : random.nextLong() >> shift;
        long end = round % 20 == 0 ? Long.MAX_VALUE : random.nextLong() >> shift;
        long step = (random.nextLong() >> shift >> 3) | (1L << Math.max(0, 56 - shift));
        int slices = 1 + random.nextInt(5);
        assertThat(context.range(start, end, step, slices).toJavaRDD().glom().collect())
            .as("%d to %d by %d", start, end, step)
            .isEqualTo(expected(start, end, step, slices));
      }
    } finally {
      context.stop();
    }
  }

  private static List<List<Long>> expected(long start, long end, long step, int slices) {
    List<Long> all = new ArrayList<>();
    for (BigInteger next = BigInteger.valueOf(start);
        BigInteger.valueOf(end).compareTo(next) == Long.signum(step);
        next = next.add(BigInteger.valueOf(step))) {
      all.add(next.longValueExact());
    }
    return IntStream.range(0, slices)
        .mapToObj(
            slice -> all.subList(slice * all.size() / slices, (slice + 1) * all.size() / slices))
        .toList();
  }
}
