package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import org.apache.spark.Partition;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.junit.jupiter.api.Test;
import scala.Option;
import scala.collection.Iterator;

/** Subclasses of RDD that override its actions, or leave out a dependency. */
class RddSubclassTest extends LocalContext {
  /** Reads another RDD, which it does not name as a dependency. */
  private static class View extends RDD<Integer> {
    private static final long serialVersionUID = 1L;
    private final RDD<Integer> viewed;

    View(RDD<Integer> viewed) {
      super(viewed.context(), ScalaCollections.list(List.of()), viewed.elementClassTag());
      this.viewed = viewed;
    }

    @Override
    public Partition[] getPartitions() {
      return viewed.partitions();
    }

    @Override
    public Iterator<Integer> compute(Partition partition, TaskContext task) {
      return viewed.iterator(partition, task);
    }
  }

  /** Answers without a job, as a connector does that hands the work to its store. */
  private static final class Answering extends View {
    private static final long serialVersionUID = 1L;

    Answering(RDD<Integer> viewed) {
      super(viewed);
    }

    @Override
    public Object take(int limit) {
      return new int[] {7};
    }

    @Override
    public Object collect() {
      return new Integer[] {8, 9};
    }

    @Override
    public Option<String> getCheckpointFile() {
      return Option.apply("elsewhere");
    }
  }

  @Test
  void actionsGoThroughWhatItOverrides() {
    JavaRDD<Integer> rows = new Answering(context.<Integer>emptyRDD().rdd()).toJavaRDD();
    assertThat(rows.take(1)).containsExactly(7);
    assertThat(rows.first()).isEqualTo(7);
    assertThat(rows.isEmpty()).isFalse();
    assertThat(rows.collect()).containsExactly(8, 9);
    assertThat(rows.getCheckpointFile().get()).isEqualTo("elsewhere");
  }

  @Test
  void aShuffleOutsideItsDependenciesFailsTheJob() {
    assertThat(new View(numbers(4, 2).rdd()).count()).isEqualTo(4);
    assertThatThrownBy(new View(numbers(4, 2).distinct().rdd())::count)
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("must name that RDD in its dependencies");
  }
}
