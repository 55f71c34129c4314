package dev.heddle.dataflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.aggregate.join.JoinKind;
import dev.heddle.dataflow.aggregate.table.KeyIndex;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.operator.SetOperators;
import dev.heddle.dataflow.task.InlineCluster;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Each keyed operator gives the rows of plain Java in the same order, whatever it has to spill. */
class OrderTest {
  private static final int KEYS = 2 * KeyIndex.CACHED_KEYS;
  private static final Partitioner TWO = new HashPartitioner(2);

  @TempDir Path scratch;

  /** Equal keys can be told apart, and eight unequal ones share each hash code. */
  record Tagged(int number, int tag) implements Serializable {
    @Override
    public boolean equals(Object other) {
      return other instanceof Tagged tagged && tagged.number == number;
    }

    @Override
    public int hashCode() {
      return number / 8;
    }
  }

  private static List<Tuple2<Object, String>> randomPairs(Random random, int heavyKey) {
    List<Tuple2<Object, String>> pairs = new ArrayList<>();
    for (int row = 0; row < 2 * KEYS; row++) {
      int number = random.nextInt(4) == 0 ? heavyKey : random.nextInt(2 * KEYS);
      Object key = number % 3 == 0 ? new Tagged(number, row) : number == 1 ? null : "k" + number;
      pairs.add(new Tuple2<>(key, row % 11 == 0 ? null : "v" + row));
    }
    return pairs;
  }

  /** By partition and then by first arrival, with the first of equal keys. */
  @SafeVarargs
  private static Map<Object, List<List<String>>> cogrouped(List<Tuple2<Object, String>>... inputs) {
    Map<Object, List<List<String>>> groups = new LinkedHashMap<>();
    for (int partition = 0; partition < 2; partition++) {
      for (int input = 0; input < inputs.length; input++) {
        for (Tuple2<Object, String> pair : inputs[input]) {
          if (TWO.getPartition(pair._1()) == partition) {
            groups
                .computeIfAbsent(
                    pair._1(),
                    key ->
                        Stream.<List<String>>generate(ArrayList::new).limit(inputs.length).toList())
                .get(input)
                .add(pair._2());
          }
        }
      }
    }
    return groups;
  }

  /** One that is placed comes as objects, and any other serialized. */
  private static Node<Tuple2<Object, String>> node(
      List<Tuple2<Object, String>> pairs, boolean placed) {
    Node<Tuple2<Object, String>> node = new CollectionNode<>(pairs, 5);
    return placed ? MapNode.ofValues(ByKey.partition(node, TWO), value -> value) : node;
  }

  private void assertRows(long memory, Node<?> node, Stream<?> expected) throws IOException {
    try (InlineCluster cluster = new InlineCluster(memory, scratch)) {
      List<String> rows = cluster.collect(node).stream().map(String::valueOf).toList();
      List<String> wanted = expected.map(String::valueOf).toList();
      assertThat(Arrays.mismatch(rows.toArray(), wanted.toArray()))
          .as("first wrong row")
          .isEqualTo(-1);
      assertThat(cluster.spilledBytes > 0).as("spilled").isEqualTo(memory < 4 << 20);
    }
  }

  static Stream<Arguments> conditions() {
    return LongStream.of(32 << 10, 1 << 20, 256 << 20)
        .boxed()
        .flatMap(memory -> Stream.of(Arguments.of(memory, false), Arguments.of(memory, true)));
  }

  @ParameterizedTest
  @MethodSource("conditions")
  void cogroup(long memory, boolean placed) throws IOException {
    Random random = new Random(memory);
    List<Tuple2<Object, String>> first = randomPairs(random, 3);
    List<Tuple2<Object, String>> last = randomPairs(random, 1);
    assertRows(
        memory,
        ByKey.cogroup(List.of(node(first, placed), node(List.of(), false), node(last, false)), TWO),
        cogrouped(first, List.of(), last).entrySet().stream()
            .map(group -> new Tuple2<>(group.getKey(), group.getValue())));
  }

  @ParameterizedTest
  @MethodSource("conditions")
  void combine(long memory, boolean placed) throws IOException {
    List<Tuple2<Object, String>> pairs = randomPairs(new Random(memory), 3);
    assertRows(
        memory,
        ByKey.combine(
            node(pairs, placed),
            TWO,
            Aggregator.reducing((first, next) -> first + " " + next),
            true),
        cogrouped(pairs).entrySet().stream()
            .map(group -> new Tuple2<>(group.getKey(), String.join(" ", group.getValue().get(0)))));
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void joinInVeryLittleMemory(boolean placed) throws IOException {
    join(32 << 10, placed);
  }

  @ParameterizedTest
  @CsvSource({"1048576, false", "1048576, true", "268435456, false", "268435456, true"})
  void join(long memory, boolean placed) throws IOException {
    Random random = new Random(memory);
    List<Tuple2<Object, String>> left = randomPairs(random, -3);
    List<Tuple2<Object, String>> right = randomPairs(random, -6);
    for (JoinKind kind : JoinKind.values()) {
      List<Object> rows = new ArrayList<>();
      cogrouped(left, right)
          .forEach(
              (key, groups) -> {
                boolean full = kind == JoinKind.FULL_OUTER;
                for (Object first : side(groups.get(0), full || kind == JoinKind.RIGHT_OUTER)) {
                  for (Object second : side(groups.get(1), full || kind == JoinKind.LEFT_OUTER)) {
                    rows.add(new Tuple2<>(key, new Tuple2<>(first, second)));
                  }
                }
              });
      assertRows(
          memory,
          ByKey.join(node(left, false), node(right, placed), TWO, kind, Optionals.INSTANCE),
          rows.stream());
    }
  }

  private static List<?> side(List<String> values, boolean optional) {
    if (!optional) {
      return values;
    }
    return values.isEmpty()
        ? List.of(Optional.empty())
        : values.stream().map(Optional::ofNullable).toList();
  }

  @ParameterizedTest
  @ValueSource(longs = {128 << 10, 256 << 20})
  void subtractAndIntersect(long memory) throws IOException {
    Random random = new Random(memory);
    List<Tuple2<Object, String>> left = randomPairs(random, 3);
    List<Tuple2<Object, String>> right = randomPairs(random, 1);
    Node<Object> lefts = MapNode.of(node(left, false), Tuple2::_1);
    Node<Object> rights = MapNode.of(node(right, false), Tuple2::_1);
    List<Object> onlyLeft = new ArrayList<>();
    List<Object> both = new ArrayList<>();
    cogrouped(left, right)
        .forEach(
            (key, groups) -> {
              if (groups.get(1).isEmpty()) {
                onlyLeft.addAll(Collections.nCopies(groups.get(0).size(), key));
              } else if (!groups.get(0).isEmpty()) {
                both.add(key);
              }
            });
    assertRows(memory, SetOperators.subtract(lefts, rights, TWO), onlyLeft.stream());
    assertRows(memory, SetOperators.intersection(lefts, rights, TWO), both.stream());
  }

  /** Java's. */
  enum Optionals implements JoinKind.Optionals {
    INSTANCE;

    @Override
    public Object present(Object value) {
      return Optional.ofNullable(value);
    }

    @Override
    public Object absent() {
      return Optional.empty();
    }
  }
}
