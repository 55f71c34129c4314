package org.apache.spark.api.java;

import dev.heddle.types.bridge.ScalaSerializable;
import org.apache.spark.rdd.RDD;
import scala.reflect.ClassTag;

/** The static methods of {@link JavaRDD}, as Scala calls them. */
public final class JavaRDD$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final JavaRDD$ MODULE$ = new JavaRDD$();

  private JavaRDD$() {}

  public <T> JavaRDD<T> fromRDD(RDD<T> rdd, ClassTag<T> tag) {
    return JavaRDD.fromRDD(rdd, tag);
  }

  public <T> RDD<T> toRDD(JavaRDD<T> wrapper) {
    return JavaRDD.toRDD(wrapper);
  }

  private Object readResolve() {
    return MODULE$;
  }
}
