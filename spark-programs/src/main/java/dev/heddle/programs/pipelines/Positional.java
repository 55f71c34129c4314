package dev.heddle.programs.pipelines;

import dev.heddle.programs.Report;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDDLike;

/**
 * The operators whose result depends on where each row stands. After a shuffle Spark is no oracle
 * for them, but Heddle must agree with itself: in every job, with any memory, on any executor.
 */
enum Positional {
  RANDOM_SPLIT,
  SAMPLE,
  ZIP_WITH_INDEX,
  ZIP_WITH_UNIQUE_ID,
  ZIP,
  REPARTITION,
  LOCAL_ITERATOR;

  /**
   * Describes the partitions in order, before and after this operator. Fails if a second evaluation
   * differs.
   *
   * @param twin builds the same rows again, with shuffles of their own
   */
  String describe(Rows rows, Supplier<Rows> twin) {
    JavaPairRDD<Object, Object> pairs = rows.pairs();
    Supplier<String> evaluation =
        switch (this) {
          case RANDOM_SPLIT ->
              partitions(pairs.map(row -> row).randomSplit(new double[] {3, 1}, 7)[1]);
          case SAMPLE -> partitions(pairs.sample(false, 0.5, 7));
          case ZIP_WITH_INDEX -> partitions(pairs.zipWithIndex());
          case ZIP_WITH_UNIQUE_ID -> partitions(pairs.zipWithUniqueId());
          case ZIP -> partitions(pairs.zip(twin.get().pairs()));
          case REPARTITION -> () -> Digest.ofPartitions(pairs.repartition(3));
          case LOCAL_ITERATOR -> () -> Digest.ofRows(Report.drain(pairs.toLocalIterator()));
        };
    String first = evaluation.get();
    String second = evaluation.get();
    if (!first.equals(second)) {
      throw new AssertionError(this + " gave " + first + " and then " + second);
    }
    return Digest.ofPartitions(pairs) + " " + this + " " + first;
  }

  private static Supplier<String> partitions(JavaRDDLike<?, ?> dataset) {
    return () -> Digest.ofPartitions(dataset);
  }
}
