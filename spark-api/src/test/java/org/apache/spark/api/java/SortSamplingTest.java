package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sort computes its input twice and gives even partitions, whatever the input is. */
class SortSamplingTest extends LocalContext {
  private static final AtomicLong CALLS = new AtomicLong();

  @TempDir Path scratch;

  private static void assertSortsEvenly(JavaRDD<Integer> numbers, int count, int padding) {
    CALLS.set(0);
    List<List<Integer>> parts =
        numbers
            .sortBy(
                number -> {
                  CALLS.incrementAndGet();
                  return 1_000_000 + number + " ".repeat(padding);
                },
                true,
                4)
            .glom()
            .collect();
    assertThat(parts).hasSize(4).allMatch(part -> part.size() > count / 6);
    assertThat(parts.stream().flatMap(List::stream).toList())
        .isEqualTo(IntStream.range(0, count).boxed().toList());
    assertThat(CALLS).hasValue(2L * count);
  }

  @Test
  void aLargeFile() throws IOException {
    Path file = scratch.resolve("lines");
    Files.write(file, IntStream.range(0, 120_000).mapToObj(n -> n + " ".repeat(90)).toList());
    assertSortsEvenly(
        context.textFile(file.toString(), 3).map(line -> Integer.parseInt(line.strip())),
        120_000,
        0);
  }

  @Test
  void onePartitionOfManyHoldsMostRows() {
    assertSortsEvenly(
        numbers(200, 200).flatMap(n -> IntStream.range(n, n == 199 ? 50_000 : n + 1).iterator()),
        50_000,
        0);
  }

  @Test
  void keysTooLargeToKeepManyOf() {
    assertSortsEvenly(numbers(600, 3), 600, 100_000);
  }
}
