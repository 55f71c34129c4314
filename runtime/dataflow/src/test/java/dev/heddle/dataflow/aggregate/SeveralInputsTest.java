package dev.heddle.dataflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.task.InlineCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Cogroups and joins, with keys that have one value, several, or more than memory holds. */
class SeveralInputsTest {
  private static final int KEYS = 2 * PairBatch.WORTHWHILE_KEYS;
  private static final Partitioner ONE = new HashPartitioner(1);

  @TempDir Path scratch;

  private static List<Tuple2<Integer, Object>> randomPairs(Random random, int heavyKey) {
    List<Tuple2<Integer, Object>> pairs = new ArrayList<>();
    for (int row = 0; row < 2 * KEYS; row++) {
      int key = random.nextInt(3) == 0 ? heavyKey : random.nextInt(KEYS);
      pairs.add(new Tuple2<>(key, row % 11 == 0 ? null : "value " + row));
    }
    return pairs;
  }

  private static Map<Integer, List<Object>> grouped(List<Tuple2<Integer, Object>> pairs) {
    Map<Integer, List<Object>> groups = new HashMap<>();
    pairs.forEach(
        pair -> groups.computeIfAbsent(pair._1(), key -> new ArrayList<>()).add(pair._2()));
    return groups;
  }

  @ParameterizedTest
  @ValueSource(longs = {128 << 10, 2 << 20, 256 << 20})
  void aCogroupKeepsEachInputsValuesApartAndInOrder(long memory) throws IOException {
    Random random = new Random(memory);
    List<List<Tuple2<Integer, Object>>> inputs =
        List.of(randomPairs(random, 1), List.of(), randomPairs(random, 1), randomPairs(random, 2));
    List<Map<Integer, List<Object>>> groups =
        inputs.stream().map(SeveralInputsTest::grouped).toList();
    Map<Integer, String> expected = new HashMap<>();
    for (int key :
        groups.stream().flatMap(group -> group.keySet().stream()).collect(Collectors.toSet())) {
      expected.put(
          key,
          groups.stream().map(group -> group.getOrDefault(key, List.of())).toList().toString());
    }
    for (boolean firstIsPlaced : new boolean[] {false, true}) {
      List<Node<?>> nodes = new ArrayList<>();
      for (List<Tuple2<Integer, Object>> input : inputs) {
        Node<Tuple2<Integer, Object>> node = new CollectionNode<>(input, 1);
        nodes.add(firstIsPlaced && nodes.isEmpty() ? ByKey.partition(node, ONE) : node);
      }
      try (InlineCluster cluster = new InlineCluster(memory, scratch)) {
        cluster.bytesAMap = 400_000;
        Map<Integer, String> rows =
            cluster.collect(ByKey.<Integer>cogroup(nodes, ONE)).stream()
                .collect(Collectors.toMap(Tuple2::_1, row -> row._2().toString()));
        assertThat(rows.equals(expected)).isTrue();
        assertThat(cluster.spilledBytes > 0).isEqualTo(memory < 4 << 20);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {128 << 10, 256 << 20})
  void aJoinTellsAGroupThatIsAValueFromSeveralValues(long memory) throws IOException {
    Random random = new Random(memory);
    List<Tuple2<Integer, Object>> left = randomPairs(random, -1);
    List<Tuple2<Integer, Object>> right = randomPairs(random, -2);
    Map<Integer, List<Object>> groups = grouped(right);
    List<String> ofValues = new ArrayList<>();
    List<String> ofGroups = new ArrayList<>();
    for (Tuple2<Integer, Object> pair : left) {
      List<Object> matches = groups.getOrDefault(pair._1(), List.of());
      matches.forEach(value -> ofValues.add(new Tuple2<>(pair._2(), value).toString()));
      if (!matches.isEmpty()) {
        ofGroups.add(new Tuple2<>(pair._2(), matches).toString());
      }
    }
    try (InlineCluster cluster = new InlineCluster(memory, scratch)) {
      Node<Tuple2<Integer, Object>> values = new CollectionNode<>(right, 1);
      assertThat(join(cluster, left, values)).isEqualTo(ofValues.stream().sorted().toList());
      assertThat(join(cluster, left, ByKey.group(values, ONE)))
          .isEqualTo(ofGroups.stream().sorted().toList());
    }
  }

  private static <W> List<String> join(
      InlineCluster cluster, List<Tuple2<Integer, Object>> left, Node<Tuple2<Integer, W>> right) {
    return cluster
        .collect(ByKey.join(new CollectionNode<>(left, 2), right, ONE, JoinKind.INNER))
        .stream()
        .map(row -> row._2().toString())
        .sorted()
        .toList();
  }
}
