package org.apache.spark.util;

import scala.collection.IterableOnce;
import scala.collection.immutable.Seq;

/** The companion of {@link StatCounter}. */
public final class StatCounter$ {
  public static final StatCounter$ MODULE$ = new StatCounter$();

  private StatCounter$() {}

  public StatCounter apply(IterableOnce<Object> values) {
    return StatCounter.apply(values);
  }

  public StatCounter apply(Seq<Object> values) {
    return StatCounter.apply(values);
  }
}
