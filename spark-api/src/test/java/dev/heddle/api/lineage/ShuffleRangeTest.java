package dev.heddle.api.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaIterators;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

/** An RDD of the program's own reads part of a shuffle, as adaptive execution does. */
class ShuffleRangeTest {
  /** Has one partition, which gives maps 1 and 2 of reducers 1 and 2. */
  private static final class Middle extends RDD<String> {
    private static final long serialVersionUID = 1L;

    private final ShuffleDependency<Integer, Integer, Integer> shuffle;

    Middle(SparkContext context, ShuffleDependency<Integer, Integer, Integer> shuffle) {
      super(context, ScalaCollections.list(List.of(shuffle)), ScalaCollections.tag(String.class));
      this.shuffle = shuffle;
    }

    @Override
    public Partition[] getPartitions() {
      return new Partition[] {() -> 0};
    }

    @Override
    public scala.collection.Iterator<String> compute(Partition partition, TaskContext task) {
      List<String> pairs = new ArrayList<>();
      SparkEnv.get()
          .shuffleManager()
          .<Integer, Integer>getReader(
              shuffle.shuffleHandle(),
              1,
              3,
              1,
              3,
              task,
              task.taskMetrics().createTempShuffleReadMetrics())
          .read()
          .foreach(pair -> pairs.add(pair._1() + "=" + pair._2()));
      assertThat(task.taskMetrics().shuffleReadMetrics().recordsRead()).isEqualTo(4);
      return ScalaIterators.toScala(pairs.iterator());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "false, false, 1=5 2=6 1=9 2=10",
    "true, false, 1=14 2=16",
    "false, true, 2=6 2=10 1=5 1=9",
    "true, true, 2=16 1=14"
  })
  void theRangeIsCombinedAndSortedAsTheDependencySays(
      boolean sums, boolean descends, String expected) {
    SparkConf conf = new SparkConf(false).set("spark.ui.enabled", "false");
    try (JavaSparkContext context = new JavaSparkContext("local[2]", "test", conf)) {
      ShuffleDependency<Integer, Integer, Integer> shuffle =
          new ShuffleDependency<>(
              context
                  .parallelize(IntStream.range(0, 16).boxed().toList(), 4)
                  .mapToPair(n -> new Tuple2<>(n % 4, n))
                  .rdd(),
              new Exchange<>(
                  new HashPartitioner(4),
                  null,
                  sums ? Aggregator.<Integer>reducing(Integer::sum) : null,
                  false,
                  descends ? new Exchange.Sorting<>(null, false) : null));
      assertThat(new Middle(context.sc(), shuffle).toJavaRDD().collect())
          .containsExactly(expected.split(" "));
    }
  }
}
