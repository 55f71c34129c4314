package dev.heddle.api.lineage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import scala.Option;

/**
 * Lineages with RDDs of the program's own, at sizes and in ways that Spark cannot be asked about.
 */
@Timeout(120)
class OwnRddTest {
  @TempDir Path directory;
  private JavaSparkContext context;

  @BeforeEach
  void start() {
    context = new JavaSparkContext("local[2]", "test", new SparkConf(false));
  }

  @AfterEach
  void stop() {
    context.stop();
  }

  /** Has its parent's partitions and records. */
  private static class Relay extends RDD<Integer> {
    private static final long serialVersionUID = 1L;

    Relay(RDD<Integer> parent) {
      super(parent, parent.elementClassTag());
    }

    @Override
    public Partition[] getPartitions() {
      return firstParent(elementClassTag()).partitions();
    }

    @Override
    public scala.collection.Iterator<Integer> compute(Partition partition, TaskContext task) {
      return firstParent(elementClassTag()).iterator(partition, task);
    }
  }

  private RDD<Integer> numbers() {
    return context.parallelize(List.of(1, 2, 3), 2).rdd();
  }

  @Test
  void whatATaskIsSentDoesNotDoubleWithEachLevel() {
    RDD<Integer> last = numbers();
    for (int level = 0; level < 60; level++) {
      last = new Relay(last).union(context.<Integer>emptyRDD().rdd());
    }
    assertThat(last.toJavaRDD().collect()).containsExactly(1, 2, 3);
  }

  @Test
  void aCheckpointFreesTheRddsBehindIt() {
    context.setCheckpointDir(directory.toString());
    RDD<Integer> early = numbers().toJavaRDD().distinct().rdd();
    WeakReference<RDD<Integer>> watched = new WeakReference<>(early);
    List<RDD<Integer>> saved =
        List.of(
            new Relay(early),
            early.toJavaRDD().repartition(2).rdd(),
            early.toJavaRDD().coalesce(1).rdd());
    early = null;
    for (RDD<Integer> rdd : saved) {
      rdd.checkpoint();
      rdd.count();
    }
    await()
        .until(
            () -> {
              System.gc();
              return watched.get() == null;
            });
    for (RDD<Integer> rdd : saved) {
      assertThat(rdd.toJavaRDD().collect()).containsExactlyInAnyOrder(1, 2, 3);
    }
  }

  @Test
  void idsStartAgainInEachContext() {
    assertThat(List.of(numbers().id(), numbers().cache().id())).containsExactly(0, 1);
    context.stop();
    start();
    assertThat(numbers().id()).isZero();
  }

  /** Is marked before its partitioner is set, as a Scala class with a {@code val} may be. */
  private static final class MarkedEarly extends Relay {
    private static final long serialVersionUID = 1L;

    private final Option<Partitioner> placement;

    MarkedEarly(RDD<Integer> parent) {
      super(parent);
      checkpoint();
      placement = Option.apply(new HashPartitioner(2));
    }

    @Override
    public Option<Partitioner> partitioner() {
      return placement;
    }
  }

  @Test
  void aConstructorMayAskForACheckpoint() {
    context.setCheckpointDir(directory.toString());
    RDD<Integer> marked = new MarkedEarly(numbers());
    assertThat(marked.toJavaRDD().filter(n -> true).partitioner().get())
        .isEqualTo(new HashPartitioner(2));
    marked.count();
    assertThat(marked.isCheckpointed()).isTrue();
  }
}
