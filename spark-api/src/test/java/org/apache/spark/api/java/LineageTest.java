package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partition;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Long lineages, checkpoints and closures: where Heddle does better than Spark. */
class LineageTest extends LocalContext {
  @TempDir Path directory;

  @Test
  void fiveThousandUnions() {
    JavaRDD<Integer> all = context.emptyRDD();
    for (int round = 0; round < 5000; round++) {
      all = all.union(context.parallelize(List.of(round), 1));
    }
    assertThat(all.count()).isEqualTo(5000);
    assertThat(all.take(40)).isEqualTo(numbers(40, 1).collect());
  }

  @Test
  void aWideUnionReadsShufflesCachesAndSharedVariables() {
    context.setCheckpointDir(directory.toString());
    LongAccumulator seen = context.sc().longAccumulator();
    Broadcast<Integer> one = context.broadcast(1);
    JavaRDD<Integer> all = context.emptyRDD();
    for (int round = 0; round < 100; round++) {
      JavaRDD<Integer> part = round % 2 == 0 ? numbers(3, 2).distinct() : numbers(3, 2).cache();
      all =
          all.union(
              part.map(
                  n -> {
                    seen.add(1);
                    return n * one.value();
                  }));
      if (round == 63) {
        all.checkpoint();
      }
    }
    assertThat(all.reduce(Integer::sum)).isEqualTo(300);
    assertThat(all.reduce(Integer::sum)).isEqualTo(300);
    // Writing the checkpoint computes its 64 parts again, and the second job only the other 36.
    assertThat(seen.value()).isEqualTo(3 * (100 + 64 + 36));
  }

  @Test
  void fiveThousandMaps() {
    JavaRDD<Integer> shifted = numbers(4, 2);
    for (int round = 0; round < 5000; round++) {
      shifted = shifted.map(n -> n + 1);
    }
    assertThat(shifted.collect()).containsExactly(5000, 5001, 5002, 5003);
    assertThat(shifted.toDebugString().lines()).hasSize(5001);
  }

  @Test
  void innerUnionsMayBeCachedOrCheckpointedAfterTheOuterOnesAreBuilt() {
    context.setCheckpointDir(directory.toString());
    LongAccumulator computed = context.sc().longAccumulator();
    List<JavaRDD<Integer>> chain = new ArrayList<>(List.of(context.emptyRDD()));
    for (int round = 0; round < 100; round++) {
      JavaRDD<Integer> part =
          context
              .parallelize(List.of(round), 1)
              .filter(
                  n -> {
                    computed.add(1);
                    return true;
                  });
      chain.add(chain.get(round).union(part));
    }
    Runnable[] changes = {
      () -> {},
      () -> chain.get(40).cache().count(),
      () -> chain.get(40).unpersist(),
      () -> {
        chain.get(70).checkpoint();
        chain.get(70).count();
      }
    };
    List<Integer> all = numbers(100, 1).collect();
    List<Long> computedByOutermost = new ArrayList<>();
    for (Runnable change : changes) {
      change.run();
      computed.reset();
      assertThat(chain.get(100).collect()).isEqualTo(all);
      computedByOutermost.add(computed.value());
    }
    assertThat(computedByOutermost).containsExactly(100L, 60L, 100L, 30L);
  }

  @Test
  void aTaskCanReadAPartitionOfAUnion() {
    JavaRDD<Integer> both = numbers(1, 1).union(numbers(3, 1).map(n -> -n));
    Partition second = both.partitions().get(1);
    assertThat(numbers(1, 1).flatMap(n -> both.iterator(second, TaskContext.get())).collect())
        .containsExactly(0, -1, -2);
  }

  @Test
  void aCheckpointCutsTheLineageEvenIfMarkedLate() {
    context.setCheckpointDir(directory.toString());
    JavaPairRDD<Integer, Integer> sums =
        numbers(100_000, 3).keyBy(n -> n / 2).reduceByKey(Integer::sum);
    Map<Integer, Integer> before = sums.collectAsMap();
    sums.checkpoint();
    sums.count();
    assertThat(sums.toDebugString().lines()).hasSize(2);
    assertThat(sums.partitioner().get()).isEqualTo(new HashPartitioner(3));
    assertThat(sums.collectAsMap()).isEqualTo(before);
  }

  @Test
  void aFailedCheckpointIsWrittenByTheNextAction() throws IOException {
    context.setCheckpointDir(directory.resolve("checkpoints").toString());
    String marker = directory.resolve("marker").toString();
    JavaRDD<Integer> fragile =
        numbers(2, 2).map(n -> n / (n == 0 || Files.exists(Path.of(marker)) ? 1 : 0));
    fragile.checkpoint();
    assertThatThrownBy(fragile::first).hasRootCauseInstanceOf(ArithmeticException.class);
    Files.createFile(Path.of(marker));
    fragile.count();
    assertThat(fragile.isCheckpointed()).isTrue();
    assertThat(fragile.collect()).containsExactly(0, 1);
  }

  @Test
  void aLocalCheckpointNeedsItsLineageNoLonger() {
    Broadcast<Integer> one = context.broadcast(1);
    JavaRDD<Integer> kept =
        numbers(4, 2)
            .map(n -> n + one.value())
            .filter(n -> n >= one.value())
            .rdd()
            .localCheckpoint()
            .toJavaRDD();
    kept.first();
    one.destroy();
    assertThat(kept.collect()).containsExactly(1, 2, 3, 4);
    assertThatThrownBy(kept.unpersist()::count).hasMessageContaining("Checkpoint block");
  }

  private static final class Service implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Object connection = new Object();

    JavaRDD<Integer> enrich(JavaRDD<Integer> input) {
      return input.map(n -> connection.hashCode());
    }
  }

  @Test
  void anUnserializableClosureShowsTheLineAndThePathToTheOffender() {
    assertThatThrownBy(() -> new Service().enrich(numbers(1, 1)))
        .isInstanceOf(SparkException.class)
        .hasMessage("Task not serializable")
        .hasStackTraceContaining("Service.enrich(LineageTest.java:")
        .cause()
        .hasMessageContaining("connection");
  }
}
