package dev.heddle.dataflow.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.task.InlineCluster;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class SortNodeTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(longs = {128 << 10, 64 << 20})
  void agreesWithAStableSort(long memory) throws IOException {
    Random random = new Random(4);
    double[] specials = {0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY};
    List<Supplier<Object>> keyMakers =
        List.of(
            () -> random.nextLong() >> random.nextInt(64),
            () -> random.nextInt(50) - 25,
            () -> random.nextInt(5) == 0 ? specials[random.nextInt(4)] : random.nextGaussian(),
            () -> text(random, "", "ab\0\u00ff"),
            () -> text(random, "https://example.org/some/", "ab\0"),
            () -> text(random, "12345678901234", "a\u00ff\u0100\u4e2d"),
            () -> text(random, "x".repeat(200), "ab"),
            () -> Instant.ofEpochMilli(random.nextInt(9000) - 4500),
            () -> LocalDate.ofEpochDay(random.nextInt(900) - 450),
            () -> BigDecimal.valueOf(random.nextInt(500), random.nextInt(3)));
    try (InlineCluster cluster = new InlineCluster(memory, scratch)) {
      for (Supplier<Object> keys : keyMakers) {
        List<Tuple2<Object, Integer>> pairs =
            IntStream.range(0, 6000).mapToObj(n -> new Tuple2<>(keys.get(), n)).toList();
        Comparator<Object> natural = Unchecked.cast(Comparator.naturalOrder());
        check(cluster, pairs, null, true, natural);
        check(cluster, pairs, null, false, natural.reversed());
        check(cluster, pairs, Collections.reverseOrder(), true, natural.reversed());
      }
      assertThat(cluster.spilledBytes > 0).isEqualTo(memory < 1 << 20);
    }
  }

  private static void check(
      InlineCluster cluster,
      List<Tuple2<Object, Integer>> pairs,
      Comparator<Object> given,
      boolean ascending,
      Comparator<Object> expected) {
    Node<Tuple2<Object, Integer>> objects = new CollectionNode<>(pairs, 1);
    for (Node<Tuple2<Object, Integer>> input :
        List.of(objects, ByKey.shuffle(objects, new HashPartitioner(1)))) {
      assertThat(cluster.collect(new SortNode<>(input, given, ascending, null)))
          .extracting(Tuple2::_2)
          .isEqualTo(
              pairs.stream()
                  .sorted(Comparator.comparing(Tuple2::_1, expected))
                  .map(Tuple2::_2)
                  .toList());
    }
  }

  private static String text(Random random, String start, String alphabet) {
    StringBuilder text = new StringBuilder(start);
    for (int length = random.nextInt(12); length > 0; length--) {
      text.append(alphabet.charAt(random.nextInt(alphabet.length())));
    }
    return text.toString();
  }
}
