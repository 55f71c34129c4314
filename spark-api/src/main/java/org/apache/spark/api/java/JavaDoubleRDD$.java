package org.apache.spark.api.java;

import dev.heddle.types.bridge.ScalaSerializable;
import org.apache.spark.rdd.RDD;

/** The static methods of {@link JavaDoubleRDD}, as Scala calls them. */
public final class JavaDoubleRDD$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final JavaDoubleRDD$ MODULE$ = new JavaDoubleRDD$();

  private JavaDoubleRDD$() {}

  public JavaDoubleRDD fromRDD(RDD<Object> doubles) {
    return JavaDoubleRDD.fromRDD(doubles);
  }

  public RDD<Object> toRDD(JavaDoubleRDD wrapper) {
    return JavaDoubleRDD.toRDD(wrapper);
  }

  private Object readResolve() {
    return MODULE$;
  }
}
