package dev.heddle.dataflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.aggregate.join.JoinKind;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.FilterNode;
import dev.heddle.dataflow.operator.FlatMapNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.operator.SetOperators;
import dev.heddle.dataflow.sort.SortNode;
import dev.heddle.dataflow.task.InlineCluster;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.Function0;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class ByKeyTest {
  private static final long TIGHT = 64 << 10;
  private static final long AMPLE = 256 << 20;

  @TempDir Path scratch;

  /** Has few distinct hash codes. */
  record Colliding(int number) implements Serializable {
    @Override
    public boolean equals(Object other) {
      return other instanceof Colliding colliding && colliding.number == number;
    }

    @Override
    public int hashCode() {
      return number % 50;
    }
  }

  private static List<Tuple2<Object, Long>> randomPairs(Random random, int keyKind) {
    List<Tuple2<Object, Long>> pairs = new ArrayList<>();
    for (int count = 3000 + random.nextInt(3000); count > 0; count--) {
      int number = random.nextInt(1 + random.nextInt(4000));
      List<Object> keys =
          Arrays.asList(
              (long) number,
              number,
              number / 2.0,
              "k" + number,
              new Colliding(number),
              new Tuple2<>(number, "x"),
              null);
      pairs.add(
          new Tuple2<>(
              keys.get(keyKind < 6 ? keyKind : random.nextInt(7)), (long) random.nextInt(100)));
    }
    return pairs;
  }

  private static Map<Object, List<Long>> grouped(List<Tuple2<Object, Long>> pairs) {
    Map<Object, List<Long>> groups = new HashMap<>();
    pairs.forEach(
        pair -> groups.computeIfAbsent(pair._1(), key -> new ArrayList<>()).add(pair._2()));
    return groups;
  }

  private static Map<String, Long> counts(Stream<?> rows) {
    return rows.collect(Collectors.groupingBy(String::valueOf, Collectors.counting()));
  }

  private static List<Long> sorted(Iterable<?> values) {
    List<Long> list = new ArrayList<>();
    values.forEach(value -> list.add((Long) value));
    Collections.sort(list);
    return list;
  }

  @ParameterizedTest
  @ValueSource(longs = {TIGHT, AMPLE})
  void reducingAndGroupingAgreeWithAHashMap(long memory) throws IOException {
    try (InlineCluster cluster = new InlineCluster(memory, scratch)) {
      for (int kind = 0; kind < 7; kind++) {
        List<Tuple2<Object, Long>> pairs = randomPairs(new Random(kind), kind);
        Node<Tuple2<Object, Long>> input = new CollectionNode<>(pairs, 3);
        Partitioner partitioner = new HashPartitioner(1 + kind % 3);
        Set<Map.Entry<Object, List<Long>>> groups = grouped(pairs).entrySet();
        assertThat(
                counts(
                    cluster
                        .collect(
                            ByKey.combine(input, partitioner, Aggregator.reducing(Long::sum), true))
                        .stream()))
            .isEqualTo(
                counts(
                    groups.stream()
                        .map(
                            group ->
                                new Tuple2<>(
                                    group.getKey(),
                                    group.getValue().stream().mapToLong(n -> n).sum()))));
        assertThat(
                counts(
                    cluster.collect(ByKey.group(input, partitioner)).stream()
                        .map(row -> new Tuple2<>(row._1(), sorted(row._2())))))
            .isEqualTo(
                counts(
                    groups.stream()
                        .map(group -> new Tuple2<>(group.getKey(), sorted(group.getValue())))));
      }
      assertThat(cluster.spilledBytes > 0).isEqualTo(memory == TIGHT);
      cluster
          .outputs
          .keySet()
          .forEach(
              id ->
                  cluster.workspaces.forEach(
                      workspace -> workspace.removeShuffle(id, Runnable::run)));
      assertThat(cluster.workspaces).allMatch(workspace -> workspace.memoryUsed() == 0);
      try (Stream<Path> files = Files.walk(scratch)) {
        assertThat(files.filter(Files::isRegularFile)).isEmpty();
      }
    }
  }

  @Test
  void combiningIsBypassedOnlyWhenItDoesNotShrinkTheData() throws IOException {
    for (int keys : new int[] {100_000, 10_000_000}) {
      try (InlineCluster cluster = new InlineCluster(AMPLE, scratch)) {
        Node<Tuple2<Integer, Integer>> pairs =
            FlatMapNode.toPairs(
                new CollectionNode<>(List.of(keys), 1),
                bound ->
                    new Random(3)
                        .ints(400_000, 0, bound)
                        .mapToObj(key -> new Tuple2<>(key, 1))
                        .iterator());
        List<Tuple2<Integer, Integer>> sums =
            cluster.collect(
                ByKey.combine(
                    pairs, new HashPartitioner(2), Aggregator.reducing(Integer::sum), true));
        assertThat(sums).hasSize((int) new Random(3).ints(400_000, 0, keys).distinct().count());
        assertThat(sums.stream().mapToInt(Tuple2::_2).sum()).isEqualTo(400_000);
        assertThat(cluster.shuffledRecords > sums.size()).isEqualTo(keys > 100_000);
      }
    }
  }

  @Test
  void aKeyLargerThanMemoryIsReadFromItsStoreAsOftenAsWanted() throws IOException {
    List<Tuple2<Integer, Long>> pairs =
        LongStream.range(0, 60_000)
            .mapToObj(n -> new Tuple2<>(n % 10 == 0 ? (int) n : -1, n))
            .toList();
    List<Long> expected = pairs.stream().filter(pair -> pair._1() == -1).map(Tuple2::_2).toList();
    try (InlineCluster cluster = new InlineCluster(TIGHT, scratch)) {
      Node<Tuple2<Integer, Long>> input = new CollectionNode<>(pairs, 1);
      Node<Tuple2<Integer, Iterable<Long>>> giant =
          new FilterNode<>(ByKey.group(input, new HashPartitioner(1)), row -> row._1() == -1);
      assertThat(
              cluster.collect(
                  MapNode.of(
                      giant,
                      row ->
                          List.of(
                              row._2().getClass() != Group.class,
                              sorted(row._2()),
                              sorted(row._2())))))
          .containsExactly(List.of(true, expected, expected));
      assertThat(sorted(cluster.collect(giant).get(0)._2())).isEqualTo(expected);
      Node<Tuple2<Integer, String>> one = new CollectionNode<>(List.of(new Tuple2<>(-1, "x")), 1);
      assertThat(
              cluster
                  .collect(
                      ByKey.join(
                          one,
                          input,
                          new HashPartitioner(1),
                          JoinKind.INNER,
                          OrderTest.Optionals.INSTANCE))
                  .size())
          .isEqualTo(expected.size());
    }
  }

  @Test
  void aLargeGroupIsReadByPositionInAnyOrder() throws IOException {
    int count = 200_000;
    try (InlineCluster cluster = new InlineCluster(1 << 20, scratch)) {
      Node<Tuple2<Integer, String>> pairs =
          MapNode.toPairs(
              new CollectionNode<>(IntStream.range(0, count).boxed().toList(), 1),
              number -> new Tuple2<>(0, "value " + number));
      Node<List<Object>> found =
          MapNode.of(
              ByKey.group(pairs, new HashPartitioner(1)),
              row -> {
                Group<String> group = (Group<String>) row._2();
                IntStream backwards = IntStream.range(0, count).map(step -> count - 1 - step);
                IntStream leaps = IntStream.range(0, 100).map(step -> step * 77_777 % count);
                return List.of(
                    group.getClass() != Group.class,
                    IntStream.concat(leaps, backwards)
                        .allMatch(position -> group.get(position).equals("value " + position)));
              });
      assertThat(cluster.collect(found)).containsExactly(List.of(true, true));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {850, 5000})
  void changesToALargeGroupsValuesLastOrAreRefused(int count) throws IOException {
    try (InlineCluster cluster = new InlineCluster(1 << 20, scratch)) {
      Node<Tuple2<Integer, byte[]>> pairs =
          MapNode.toPairs(
              new CollectionNode<>(Collections.nCopies(count, 0), 1),
              key -> new Tuple2<>(key, new byte[1000]));
      Node<Long> marked =
          MapNode.of(
              ByKey.group(pairs, new HashPartitioner(1)),
              row -> {
                Iterator<byte[]> values = row._2().iterator();
                values.next();
                values.next()[0] = 1;
                values.forEachRemaining(value -> {});
                return java.util.stream.StreamSupport.stream(row._2().spliterator(), false)
                    .filter(value -> value[0] == 1)
                    .count();
              });
      if (count < 1000) {
        assertThat(cluster.collect(marked)).containsExactly(1L);
      } else {
        assertThatThrownBy(() -> cluster.collect(marked)).hasMessageContaining("fresh copies");
      }
      assertThat(cluster.spilledBytes).isPositive();
    }
  }

  /** Hashes to the number of the executor that it is on, as an enum's identity hash might. */
  record Homing() implements Serializable {
    @Override
    public boolean equals(Object other) {
      return other instanceof Homing;
    }

    @Override
    public int hashCode() {
      return TaskContext.get() instanceof RunningTask task
          ? Integer.parseInt(task.services().executorId())
          : 2;
    }
  }

  private static final class Own extends Partitioner {
    private static final long serialVersionUID = 1L;
    private final boolean hashes;

    Own(boolean hashes) {
      this.hashes = hashes;
    }

    @Override
    public int numPartitions() {
      return 2;
    }

    @Override
    public int getPartition(Object key) {
      return hashes ? key.hashCode() % 2 : 1;
    }
  }

  @Test
  void anUnstableKeyIsRefusedEvenIfEachCopyStaysOnItsExecutor() throws IOException {
    try (InlineCluster cluster = new InlineCluster(AMPLE, scratch)) {
      Partitioner partitioner = new HashPartitioner(2);
      Node<Tuple2<Homing, Integer>> placed =
          ByKey.partition(
              MapNode.toPairs(
                  new CollectionNode<>(List.of(0, 1), 2), n -> new Tuple2<>(new Homing(), n)),
              partitioner);
      assertThat(cluster.collect(placed)).extracting(Tuple2::_2).containsExactly(0, 1);
      assertThatThrownBy(() -> cluster.collect(ByKey.group(placed, partitioner)))
          .hasMessageContaining("Homing");

      Node<Tuple2<Homing, Integer>> cached = MapNode.ofValues(placed, value -> value);
      cached.storageLevel(StorageLevel.MEMORY_ONLY());
      cluster.collect(cached);
      Aggregator<Integer, Integer> sum = Aggregator.reducing(Integer::sum);
      assertThatThrownBy(() -> cluster.collect(ByKey.combine(cached, partitioner, sum, true)))
          .hasMessageContaining("Homing");

      Node<Tuple2<Homing, Integer>> unplaced = MapNode.of(placed, pair -> pair);
      assertThatThrownBy(() -> cluster.collect(ByKey.group(unplaced, new Own(true))))
          .hasMessageContaining("Homing");
      assertThatThrownBy(() -> cluster.collect(new SortNode<>(placed, null, true, partitioner)))
          .hasMessageContaining("Homing");
      assertThat(cluster.collect(ByKey.combine(unplaced, new Own(false), sum, true)))
          .containsExactly(new Tuple2<>(new Homing(), 1));
    }
  }

  /** Empties itself when it is written. */
  private static final class Draining extends ArrayList<Integer> {
    private static final long serialVersionUID = 1L;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      clear();
    }
  }

  @Test
  void checkingAKeyDoesNotRunItsWriteObject() throws IOException {
    Node<Draining> keys =
        MapNode.of(
            new CollectionNode<>(List.of(1, 2), 2),
            number -> {
              Draining key = new Draining();
              key.add(number);
              return key;
            });
    try (InlineCluster cluster = new InlineCluster(AMPLE, scratch)) {
      assertThat(cluster.collect(MapNode.of(SetOperators.distinct(keys, 2), Object::toString)))
          .containsExactlyInAnyOrder("[1]", "[2]");
    }
  }

  @Test
  void keysWhoseHashChangesOnTheWayAreRefused() throws IOException {
    try (InlineCluster cluster = new InlineCluster(AMPLE, scratch)) {
      for (Function0<Object> keys :
          List.<Function0<Object>>of(() -> new byte[1], () -> List.of(new byte[1]))) {
        Node<Tuple2<Object, Integer>> pairs =
            MapNode.toPairs(
                new CollectionNode<>(Collections.nCopies(200, 0), 2),
                n -> new Tuple2<>(keys.call(), n));
        assertThatThrownBy(() -> cluster.collect(ByKey.group(pairs, new HashPartitioner(3))))
            .isInstanceOf(SparkException.class)
            .hasMessageContaining("hashCode");
      }
    }
  }
}
