package org.apache.spark;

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
}
