package dev.heddle.dataflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.aggregate.combine.Associative;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.FlatMapNode;
import dev.heddle.dataflow.task.InlineCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** What a program's merge function can see of a large table. */
class MergeFunctionTest {
  private static final int KEYS = 100_000;

  @TempDir Path scratch;

  @Test
  void onlyPlainArithmeticIsKnownToBeAssociative() {
    long captured = Long.parseLong("1");
    assertThat(
            List.<Function2<Long, Long, Long>>of(
                Long::sum, Math::max, (a, b) -> a + b, (a, b) -> b + a, (a, b) -> Math.min(a, b)))
        .allMatch(merge -> Aggregator.reducing(merge).merge() instanceof Associative);
    assertThat(
            List.<Function2<Long, Long, Long>>of(
                Math::addExact,
                (a, b) -> a - b,
                (a, b) -> a + a,
                (a, b) -> (a + b) / 2,
                (a, b) -> a + b + captured,
                (a, b) -> (long) (a.intValue() + b.intValue())))
        .noneMatch(merge -> Aggregator.reducing(merge).merge() instanceof Associative);
    assertThat(
            List.<Function2<Integer, Integer, Integer>>of(
                (a, b) -> a.byteValue() + b.byteValue(), (a, b) -> a.hashCode() + b.hashCode()))
        .noneMatch(merge -> Aggregator.reducing(merge).merge() instanceof Associative);
  }

  @Test
  void soIsArithmeticOnEachHalfOfAPair() {
    assertThat(
            List.<Function2<Tuple2<Long, Long>, Tuple2<Long, Long>, Tuple2<Long, Long>>>of(
                (a, b) -> new Tuple2<>(a._1 + b._1, Math.max(b._2(), a._2())),
                (a, b) -> new Tuple2<>(a._1 + b._2, a._2 + b._1),
                (a, b) -> new Tuple2<>(a._2 + b._2, a._1 + b._1),
                (a, b) -> new Tuple2<>(a._1 + b._1, a._2 + 1),
                (a, b) -> a != null ? new Tuple2<>(a._1 + b._1, a._2 + b._2) : b))
        .map(merge -> Aggregator.reducing(merge).merge() instanceof Associative)
        .containsExactly(true, false, false, false, false);
  }

  @Test
  void onlyASumFromZeroDoesWithoutItsZeroValue() {
    Function<Long, Long> start = value -> value;
    assertThat(Aggregator.folding(0L, start, Long::sum, Long::sum).create()).isNotSameAs(start);
    assertThat(Aggregator.folding(1L, start, Long::sum, Long::sum).create()).isSameAs(start);
    assertThat(Aggregator.folding(0L, start, Math::max, Math::max).create()).isSameAs(start);
    assertThat(Aggregator.folding(0L, start, (count, value) -> count + 1, Long::sum).create())
        .isSameAs(start);
  }

  @Test
  void anyOtherFunctionCombinesEachMapPartitionFirst() throws IOException {
    Node<Tuple2<Integer, String>> pairs =
        FlatMapNode.toPairs(
            new CollectionNode<>(List.of("a", "b"), 2),
            letter ->
                IntStream.range(0, 2 * KEYS)
                    .mapToObj(row -> new Tuple2<>(row % KEYS, letter))
                    .iterator());
    assertThat(reduce(pairs, (first, second) -> "(" + first + second + ")"))
        .containsOnly("((aa)(bb))");
  }

  @Test
  void aKeyThatTheTableHasAlreadyMayBeAReusedObject() throws IOException {
    Node<Tuple2<List<Integer>, Integer>> pairs =
        FlatMapNode.toPairs(
            new CollectionNode<>(List.of(0), 1),
            ignored -> {
              List<Integer> probe = new ArrayList<>(List.of(0));
              return IntStream.range(0, 2 * KEYS)
                  .mapToObj(
                      row -> {
                        probe.set(0, row % KEYS);
                        return new Tuple2<>(row < KEYS ? new ArrayList<>(probe) : probe, 1);
                      })
                  .iterator();
            });
    assertThat(reduce(pairs, (first, second) -> first * 2 + second)).containsOnly(3);
  }

  private <K, V> Set<V> reduce(Node<Tuple2<K, V>> pairs, Function2<V, V, V> merge)
      throws IOException {
    try (InlineCluster cluster = new InlineCluster(256 << 20, scratch)) {
      List<Tuple2<K, V>> rows =
          cluster.collect(
              ByKey.combine(pairs, new HashPartitioner(2), Aggregator.reducing(merge), true));
      assertThat(rows.size()).isEqualTo(KEYS);
      return rows.stream().map(Tuple2::_2).collect(Collectors.toSet());
    }
  }
}
