package dev.heddle.dataflow.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.task.InlineCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheLookupTest {
  @TempDir Path scratch;

  private static Node<UUID> unrepeatable(int count, String level) {
    Node<UUID> node =
        MapNode.of(new CollectionNode<>(Collections.nCopies(count, 0), 4), n -> UUID.randomUUID());
    node.storageLevel(StorageLevel.fromString(level));
    return node;
  }

  @ParameterizedTest
  @ValueSource(strings = {"MEMORY_ONLY", "MEMORY_ONLY_SER", "DISK_ONLY"})
  void aPartitionIsComputedOnceWhicheverExecutorReadsIt(String level) throws IOException {
    try (InlineCluster cluster = new InlineCluster(64 << 20, scratch)) {
      Node<UUID> node = unrepeatable(1000, level);
      List<UUID> first = cluster.collect(node);
      assertThat(cluster.collect(node)).isEqualTo(first);
      cluster.rotation = 1;
      assertThat(cluster.collect(node)).isEqualTo(first);
      cluster.workspaces.forEach(workspace -> workspace.removeCached(node.id(), Runnable::run));
      assertThat(cluster.workspaces).allMatch(workspace -> workspace.memoryUsed() == 0);
      assertThat(cluster.collect(node)).hasSize(1000).isNotEqualTo(first);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"MEMORY_ONLY", "MEMORY_AND_DISK"})
  void whatDoesNotFitIsRecomputedUnlessItMayUseTheDisk(String level) throws IOException {
    try (InlineCluster cluster = new InlineCluster(256 << 10, scratch)) {
      Node<UUID> node = unrepeatable(20_000, level);
      List<UUID> first = cluster.collect(node);
      cluster.collect(unrepeatable(20_000, level));
      assertThat(cluster.workspaces).allMatch(workspace -> workspace.memoryUsed() < 260 << 10);
      List<UUID> second = cluster.collect(node);
      assertThat(second).hasSize(20_000);
      assertThat(second.equals(first)).isEqualTo(level.endsWith("DISK"));
    }
  }
}
