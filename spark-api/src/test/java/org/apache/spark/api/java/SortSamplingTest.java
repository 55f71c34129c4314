package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sorts a file that is large enough for its keys to be sampled from an excerpt. */
class SortSamplingTest extends LocalContext {
  private static final int LINES = 120_000;

  @TempDir Path scratch;
  private final AtomicLong linesRead = new AtomicLong();
  private JavaRDD<String> lines;

  @BeforeEach
  void writeFile() throws IOException {
    // Lines in order are the worst case for an excerpt.
    Path file = scratch.resolve("lines");
    Files.write(file, IntStream.range(0, LINES).mapToObj(n -> n + " " + "x".repeat(90)).toList());
    lines = context.textFile(file.toString(), 3);
    context
        .sc()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskEnd(SparkListenerTaskEnd event) {
                linesRead.addAndGet(event.taskMetrics().inputMetrics().recordsRead());
              }
            });
  }

  private static int number(String line) {
    return Integer.parseInt(line.substring(0, line.indexOf(' ')));
  }

  private void assertSortsEvenly(JavaRDD<Integer> numbers, int count) {
    List<List<Integer>> parts = numbers.sortBy(number -> number, true, 4).glom().collect();
    assertThat(parts).hasSize(4).allMatch(part -> part.size() > count / 8);
    assertThat(parts.stream().flatMap(List::stream).toList())
        .isEqualTo(IntStream.range(0, count).boxed().toList());
    context.stop();
  }

  @Test
  void statelessStepsReadTheInputAboutOnce() {
    assertSortsEvenly(lines.filter(line -> !line.isEmpty()).map(SortSamplingTest::number), LINES);
    assertThat(linesRead).hasValueBetween(LINES, LINES * 11 / 10);
  }

  @Test
  void aNarrowFilterIsSampledInFull() {
    assertSortsEvenly(lines.map(SortSamplingTest::number).filter(number -> number < 2000), 2000);
  }

  @Test
  void anAccumulatorCountsBothPassesAsOnSpark() {
    LongAccumulator seen = context.sc().longAccumulator();
    assertSortsEvenly(
        lines.map(
            line -> {
              seen.add(1);
              return number(line);
            }),
        LINES);
    assertThat(seen.value()).isEqualTo(2L * LINES);
  }
}
