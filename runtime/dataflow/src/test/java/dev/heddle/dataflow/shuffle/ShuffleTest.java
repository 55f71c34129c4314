package dev.heddle.dataflow.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.dataflow.action.Take;
import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.context.MapOutputs;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.task.InlineCluster;
import dev.heddle.dataflow.task.StagePlan;
import dev.heddle.dataflow.task.TaskOutcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class ShuffleTest {
  @TempDir Path scratch;
  private InlineCluster cluster;

  @BeforeEach
  void start() {
    cluster = new InlineCluster(2 << 20, scratch);
  }

  @AfterEach
  void stop() throws IOException {
    cluster.close();
  }

  private static Node<Tuple2<Integer, String>> shuffled(
      List<Integer> keys, int maps, int reducers) {
    return ByKey.partition(
        MapNode.toPairs(
            new CollectionNode<>(keys, maps), key -> new Tuple2<>(key, "v".repeat(100))),
        new HashPartitioner(reducers));
  }

  private long checksum(int reducers, Integer... keys) {
    cluster.runMapStage(shuffled(List.of(keys), 1, reducers).shuffles().get(0));
    return cluster.checksums.get(cluster.checksums.size() - 1);
  }

  @Test
  void eachRecordArrivesOnceAndInOrderWhereverItsPagesAreAndHoweverOftenItWasWritten() {
    List<Integer> keys = IntStream.range(0, 100_000).boxed().toList();
    Node<Tuple2<Integer, String>> node = shuffled(keys, 5, 2);
    cluster.runMapStage(node.shuffles().get(0));
    cluster.rotation = 1;
    cluster.runMapStage(node.shuffles().get(0));
    List<List<Tuple2<Integer, String>>> partitions = cluster.partitions(node);
    for (int partition = 0; partition < 2; partition++) {
      int parity = partition;
      assertThat(partitions.get(partition).stream().map(Tuple2::_1).toList())
          .isEqualTo(keys.stream().filter(key -> key % 2 == parity).toList());
    }
  }

  @Test
  void movedOutputIsReadOnceWhetherTheStageNamesItsSourceOrItsCopy() throws Exception {
    Node<Tuple2<Integer, String>> node =
        shuffled(IntStream.range(0, 60_000).boxed().toList(), 6, 3);
    int shuffleId = node.shuffles().get(0).id();
    cluster.runMapStage(node.shuffles().get(0));
    cluster.runMapStage(node.shuffles().get(0));
    List<Tuple2<Integer, String>> rows = cluster.collect(node);
    MapOutputs before = cluster.outputs.get(shuffleId);
    long[] attempts = before.attemptIds();
    Set<Long> odd = Set.of(attempts[1], attempts[3], attempts[5]);

    cluster.workspaces.get(0).prepareMove(shuffleId, 3, odd, "1").call();
    assertThat(cluster.collect(node)).isEqualTo(rows);
    assertThatThrownBy(cluster.workspaces.get(0).prepareMove(shuffleId, 3, odd, "1")::call)
        .hasMessageContaining("has had that output before");

    cluster.workspaces.get(1).removeShuffle(shuffleId, Runnable::run);
    cluster.outputs.put(
        shuffleId, new MapOutputs(attempts, new int[6], List.of("0"), before.bytes()));
    assertThat(cluster.collect(node)).isEqualTo(rows);
  }

  @Test
  void aReducerHoldsLittleOfAnyMapUntilItIsNextInLine() {
    List<Integer> keys = IntStream.range(0, 200_000).boxed().toList();
    List<Integer> lengths = new ArrayList<>();
    cluster.network =
        chunk -> {
          lengths.add(chunk.length());
          return chunk;
        };
    cluster.run(shuffled(keys, 4, 1), new Take<>(1));
    assertThat(lengths.get(0)).isLessThan(64 << 10);
    assertThat(lengths).filteredOn(length -> length > 64 << 10).hasSize(1);
  }

  @Test
  void aCombiningMapWritesTheSameHoweverFullItsExecutorIs() {
    Node<Tuple2<Integer, Integer>> pairs =
        MapNode.toPairs(
            new CollectionNode<>(IntStream.range(0, 50_000).boxed().toList(), 1),
            number -> new Tuple2<>(number * 31 % 9001, number));
    for (long taken : new long[] {0, 2 << 20}) {
      Node<Tuple2<Integer, Integer>> crowded = MapNode.of(pairs, new Crowding(taken));
      Node<?> sums =
          ByKey.combine(crowded, new HashPartitioner(2), Aggregator.reducing(Integer::sum), true);
      cluster.runMapStage(sums.parents().get(0).shuffles().get(0));
    }
    assertThat(cluster.checksums.get(0)).isEqualTo(cluster.checksums.get(1));
  }

  /** Takes some of the executor's memory at the first pair. */
  private record Crowding(long bytes)
      implements Function<Tuple2<Integer, Integer>, Tuple2<Integer, Integer>> {
    @Override
    public Tuple2<Integer, Integer> call(Tuple2<Integer, Integer> pair) {
      if (pair._2() == 0) {
        ((RunningTask) TaskContext.get()).memory().newReservation().force(bytes);
      }
      return pair;
    }
  }

  @Test
  void theChecksumTellsOrderApartFromDuplicatesAndTargets() {
    long checksum = checksum(2, 1, 2, 3);
    assertThat(checksum ^ checksum(2, 3, 1, 2)).isNotZero().matches(bits -> bits << 20 == 0);
    assertThat(List.of(checksum(2, 1, 2, 3, 4, 4), checksum(2, 1, 2, 5), checksum(3, 1, 2, 3)))
        .allMatch(other -> (checksum ^ other) << 20 != 0);
  }

  @Test
  void theChecksumIgnoresWhetherEqualStringsAreOneObject() {
    for (boolean shared : new boolean[] {true, false}) {
      Node<Tuple2<String, String>> pairs =
          MapNode.toPairs(
              new CollectionNode<>(List.of("line"), 1),
              line -> new Tuple2<>(line, shared ? line : new String(line)));
      cluster.runMapStage(ByKey.partition(pairs, new HashPartitioner(1)).shuffles().get(0));
    }
    assertThat(cluster.checksums.get(0)).isEqualTo(cluster.checksums.get(1));
  }

  @Test
  void aFlippedBitIsAFetchFailureEvenIfTheProgramCatchesIt() {
    Node<Tuple2<Integer, String>> node = shuffled(List.of(1, 2, 3, 4), 2, 1);
    StagePlan plan =
        StagePlan.forResult(
            node,
            (records, task) -> {
              try {
                records.forEachRemaining(record -> {});
                return "read";
              } catch (RuntimeException e) {
                return "swallowed";
              }
            },
            cluster.codecs);
    for (int offset = 1; offset < 200; offset++) {
      int damaged = offset;
      cluster.network =
          chunk -> {
            chunk.bytes()[damaged] ^= 1 << damaged % 8;
            return chunk;
          };
      assertThat(cluster.attempt(plan, 0))
          .isInstanceOfSatisfying(
              TaskOutcome.FetchFailed.class,
              failure -> assertThat(failure.executorId()).isEqualTo("1"));
    }
  }

  @Test
  void lostOutputIsAFetchFailure() {
    Node<Tuple2<Integer, String>> node = shuffled(List.of(1, 2), 2, 1);
    cluster.collect(node);
    cluster.workspaces.get(1).removeShuffle(node.shuffles().get(0).id(), Runnable::run);
    assertThatThrownBy(() -> cluster.collect(node)).hasMessageContaining("FetchFailed");
  }
}
