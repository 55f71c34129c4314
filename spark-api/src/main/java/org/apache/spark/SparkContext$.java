package org.apache.spark;

import dev.heddle.api.context.LocalProperties;
import dev.heddle.dataflow.storage.Peers;
import dev.heddle.driver.JobProperties;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;

/** The companion of {@link SparkContext}. */
public final class SparkContext$ {
  public static final SparkContext$ MODULE$ = new SparkContext$();

  private SparkContext$() {}

  public SparkContext getOrCreate() {
    return SparkContext.getOrCreate();
  }

  public SparkContext getOrCreate(SparkConf conf) {
    return SparkContext.getOrCreate(conf);
  }

  public Option<SparkContext> getActive() {
    return SparkContext.getActive();
  }

  public Option<String> jarOfClass(Class<?> type) {
    return SparkContext.jarOfClass(type);
  }

  public Option<String> jarOfObject(Object value) {
    return SparkContext.jarOfObject(value);
  }

  public @Nullable String $lessinit$greater$default$3() {
    return SparkContext.$lessinit$greater$default$3();
  }

  public Seq<String> $lessinit$greater$default$4() {
    return SparkContext.$lessinit$greater$default$4();
  }

  public scala.collection.Map<String, String> $lessinit$greater$default$5() {
    return SparkContext.$lessinit$greater$default$5();
  }

  public String SPARK_JOB_DESCRIPTION() {
    return JobProperties.DESCRIPTION;
  }

  public String SPARK_JOB_GROUP_ID() {
    return JobProperties.GROUP;
  }

  public String SPARK_JOB_INTERRUPT_ON_CANCEL() {
    return JobProperties.INTERRUPT_ON_CANCEL;
  }

  public String SPARK_JOB_TAGS() {
    return JobProperties.TAGS;
  }

  public String SPARK_JOB_TAGS_SEP() {
    return ",";
  }

  public String SPARK_SCHEDULER_POOL() {
    return JobProperties.POOL;
  }

  public String SQL_EXECUTION_ID_KEY() {
    return JobProperties.QUERY;
  }

  public String DATASET_QUERY_EXECUTION_ID_KEY() {
    return "spark.sql.dataset.queryExecution.id";
  }

  public String RDD_SCOPE_KEY() {
    return "spark.rdd.scope";
  }

  public String RDD_SCOPE_NO_OVERRIDE_KEY() {
    return "spark.rdd.scope.noOverride";
  }

  public String DRIVER_IDENTIFIER() {
    return Peers.DRIVER;
  }

  public scala.collection.immutable.Set<String> VALID_LOG_LEVELS() {
    return ScalaCollections.set(
        List.of("ALL", "DEBUG", "ERROR", "FATAL", "INFO", "OFF", "TRACE", "WARN"));
  }

  public void throwIfInvalidTag(String tag) {
    LocalProperties.validTag(tag);
  }
}
