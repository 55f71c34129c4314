package dev.heddle.fronts.hadoop;

import dev.heddle.types.bridge.ScalaRelease;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.util.Utils$;

/** S3A's committer that needs no renames, which a context chooses when Spark's would. */
public final class MagicCommitter {
  private static final String PROTOCOL =
      "org.apache.spark.internal.io.cloud.PathOutputCommitProtocol";
  private static final String FOR_A_BUCKET =
      "spark\\.hadoop\\.fs\\.s3a\\.bucket\\..*\\.committer\\.magic\\.enabled";
  private static final Map<String, String> SETTINGS =
      Map.of(
          "spark.hadoop.fs.s3a.committer.magic.enabled",
          "true",
          "spark.hadoop.fs.s3a.committer.name",
          "magic",
          "spark.hadoop.mapreduce.outputcommitter.factory.scheme.s3a",
          "org.apache.hadoop.fs.s3a.commit.S3ACommitterFactory",
          "spark.sql.parquet.output.committer.class",
          "org.apache.spark.internal.io.cloud.BindingParquetOutputCommitter",
          "spark.sql.sources.commitProtocolClass",
          PROTOCOL);

  private MagicCommitter() {}

  /** Spark 3.5 chooses the committer if a bucket enables it, and 4.3 if it has the classes. */
  public static void chooseIfWanted(SparkConf conf) {
    if (ScalaRelease.IS_2_12 ? isEnabledForABucket(conf) : isAtHand()) {
      SETTINGS.forEach(conf::setIfMissing);
    }
  }

  private static boolean isEnabledForABucket(SparkConf conf) {
    return Stream.of(conf.getAll())
        .anyMatch(entry -> entry._1().matches(FOR_A_BUCKET) && conf.getBoolean(entry._1(), false));
  }

  private static boolean isAtHand() {
    return Utils$.MODULE$.classIsLoadable(PROTOCOL);
  }
}
