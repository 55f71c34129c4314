package dev.heddle.dataflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.aggregate.table.KeyIndex;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.FlatMapNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.task.InlineCluster;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.function.Function2;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scala.Tuple2;

/** Tables with enough keys to take their strings and pairs apart. */
class LargeTableTest {
  private static final int KEYS = 3 * KeyIndex.CACHED_KEYS;

  /** "Aa" and "BB" have the same hash code. */
  private static final List<String> STEMS =
      List.of(
          "",
          "Aa",
          "BB",
          "\0",
          "\u00ff",
          "\u0100",
          "AaAaAaAa",
          "AaAaAaBB",
          "x".repeat(62),
          "y".repeat(250));

  @TempDir Path scratch;

  private static String text(int number) {
    return STEMS.get(number % STEMS.size()) + number / STEMS.size();
  }

  static Stream<IntFunction<Object>> shapes() {
    return Stream.of(
        LargeTableTest::text,
        number -> new Tuple2<>(text(number), number % 3),
        number -> new Tuple2<>(new Tuple2<>(number / 2.0, "x"), LocalDate.ofEpochDay(number)),
        number -> BigDecimal.valueOf((number / 3 - 4000) * 1_000_000_000_007L, number % 3 * 15),
        number ->
            new Tuple2<>(
                YearMonth.of(0, 1).plusMonths(number - 999), LocalDate.MIN.plusDays(number)),
        number -> BigDecimal.valueOf(number < KEYS - 5 ? number : Long.MAX_VALUE - number, 2),
        // These change their type only after the table has grown.
        number -> number < KEYS - 5 ? LocalDate.ofEpochDay(number) : null,
        number -> number < KEYS - 5 ? YearMonth.of(number, 12) : text(number),
        number -> number < KEYS - 5 ? text(number) : number % 2 == 0 ? null : (Object) number,
        number -> number < KEYS - 5 ? new Tuple2<>(number, 1) : text(number),
        number ->
            number < KEYS - 5 ? new Tuple2<>(number, 1) : new Tuple2<>((long) number % 9, 1L));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void keysAndCombinersOfAnyShapeAgreeWithAHashMap(IntFunction<Object> shape) throws IOException {
    Random random = new Random(4);
    List<Tuple2<Object, Object>> pairs = new ArrayList<>();
    Map<Object, List<Object>> groups = new HashMap<>();
    for (int row = 0; row < 3 * KEYS; row++) {
      Object key = shape.apply(row < KEYS ? row : random.nextInt(KEYS));
      Object value = shape.apply(row < KEYS ? row / 2 : random.nextInt(KEYS));
      pairs.add(new Tuple2<>(key, value));
      groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(value);
    }
    Node<Tuple2<Object, Object>> input = new CollectionNode<>(pairs, 1);
    try (InlineCluster cluster = new InlineCluster(256 << 20, scratch)) {
      Map<Object, List<Object>> grouped = new HashMap<>();
      for (Tuple2<Object, Iterable<Object>> row :
          cluster.collect(ByKey.group(input, new HashPartitioner(1)))) {
        assertThat(grouped.put(row._1(), new ArrayList<>((Collection<Object>) row._2()))).isNull();
      }
      assertThat(grouped.equals(groups)).isTrue();

      Map<Object, Object> last = new HashMap<>();
      groups.forEach((key, values) -> last.put(key, values.get(values.size() - 1)));
      assertThat(reduce(cluster, input, (first, second) -> second).equals(last)).isTrue();
    }
  }

  @Test
  void sumsAreThoseOfTheBoxedFunctions() throws IOException {
    try (InlineCluster cluster = new InlineCluster(256 << 20, scratch)) {
      assertThat(reduce(cluster, ofOneKey(Integer.MAX_VALUE, 1, 1), Integer::sum))
          .containsValue(Integer.MIN_VALUE + 1);
      assertThat(reduce(cluster, ofOneKey(1L << 40, -1L), Long::sum)).containsValue((1L << 40) - 1);
      assertThat(reduce(cluster, ofOneKey(0.1, 0.2), Double::sum)).containsValue(0.1 + 0.2);
      assertThat(reduce(cluster, ofOneKey(3, 4), Integer::max)).containsValue(4);
      assertThatThrownBy(() -> reduce(cluster, ofOneKey(3, null), Integer::sum))
          .hasStackTraceContaining("NullPointerException");
    }
  }

  /** Takes far more room as objects than as bytes. */
  private static final class Bulky implements Serializable {
    private static final long serialVersionUID = 1L;
    private final int[][] arrays = {{}, {}};
    private int mark;
  }

  @Test
  void eachOfSeveralLargeGroupsCanBeChangedAndReadAgain() throws IOException {
    Node<Tuple2<Integer, Bulky>> pairs =
        FlatMapNode.toPairs(
            new CollectionNode<>(List.of(1, 2, 3), 1),
            key -> Stream.generate(() -> new Tuple2<>(key, new Bulky())).limit(100_000).iterator());
    Node<Integer> sums =
        MapNode.of(
            ByKey.group(pairs, new HashPartitioner(1)),
            group -> {
              group._2().forEach(value -> value.mark = value.arrays.length);
              int sum = 0;
              for (Bulky value : group._2()) {
                sum += value.mark;
              }
              return sum;
            });
    try (InlineCluster cluster = new InlineCluster(20 << 20, scratch)) {
      assertThat(cluster.collect(sums)).containsExactly(200_000, 200_000, 200_000);
    }
  }

  @SafeVarargs
  private static <V> Node<Tuple2<Object, V>> ofOneKey(V... values) {
    List<Tuple2<Object, V>> pairs = new ArrayList<>();
    for (V value : values) {
      pairs.add(new Tuple2<>("key", value));
    }
    return new CollectionNode<>(pairs, 1);
  }

  private static <V> Map<Object, V> reduce(
      InlineCluster cluster, Node<Tuple2<Object, V>> input, Function2<V, V, V> merge) {
    Map<Object, V> reduced = new HashMap<>();
    for (Tuple2<Object, V> row :
        cluster.collect(
            ByKey.combine(input, new HashPartitioner(1), Aggregator.reducing(merge), true))) {
      assertThat(reduced).doesNotContainKey(row._1());
      reduced.put(row._1(), row._2());
    }
    return reduced;
  }
}
