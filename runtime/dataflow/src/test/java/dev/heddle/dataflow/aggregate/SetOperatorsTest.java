package dev.heddle.dataflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.FilterNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.operator.SetOperators;
import dev.heddle.dataflow.task.InlineCluster;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetOperatorsTest {
  private static final Partitioner TWO = new HashPartitioner(2);

  @TempDir Path scratch;

  static final class Cell implements Serializable {
    private static final long serialVersionUID = 1L;
    int number;

    @Override
    public boolean equals(Object other) {
      return other instanceof Cell cell && cell.number == number;
    }

    @Override
    public int hashCode() {
      return number;
    }
  }

  private static Node<Cell> reusing(int from, int to) {
    Cell only = new Cell();
    return MapNode.of(
        new CollectionNode<>(IntStream.range(from, to).boxed().toList(), 2),
        number -> {
          only.number = number;
          return only;
        });
  }

  @Test
  void theInputsMayReuseOneObject() throws IOException {
    try (InlineCluster cluster = new InlineCluster(1 << 20, scratch)) {
      assertThat(cluster.collect(SetOperators.subtract(reusing(0, 6), reusing(2, 9), TWO)))
          .extracting(cell -> cell.number)
          .containsExactly(0, 1);
      assertThat(cluster.collect(SetOperators.intersection(reusing(0, 6), reusing(3, 9), TWO)))
          .extracting(cell -> cell.number)
          .containsExactly(4, 3, 5);
    }
  }

  @Test
  void eachSideSeesItsOwnPartitionNumbers() throws IOException {
    Node<Integer> all = new CollectionNode<>(IntStream.range(0, 8).boxed().toList(), 4);
    Node<Integer> train = new FilterNode<>(all, number -> TaskContext.getPartitionId() < 2);
    try (InlineCluster cluster = new InlineCluster(1 << 20, scratch)) {
      assertThat(cluster.collect(SetOperators.subtract(all, train, TWO)))
          .containsExactly(4, 6, 5, 7);
    }
  }
}
