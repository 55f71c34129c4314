package org.apache.spark.rdd;

import dev.heddle.types.bridge.ScalaSerializable;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.runtime.Null$;

/** The default argument of {@link PairRDDFunctions}'s constructor. */
public final class PairRDDFunctions$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final PairRDDFunctions$ MODULE$ = new PairRDDFunctions$();

  private PairRDDFunctions$() {}

  public <K, V> @Nullable Null$ $lessinit$greater$default$4(RDD<Tuple2<K, V>> pairs) {
    return null;
  }

  private Object readResolve() {
    return MODULE$;
  }
}
