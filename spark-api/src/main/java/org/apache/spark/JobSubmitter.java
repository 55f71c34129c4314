package org.apache.spark;

import org.apache.spark.rdd.RDD;
import scala.Function0;
import scala.Function1;
import scala.Function2;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.runtime.BoxedUnit;

/** Submits jobs that are cancelled with the {@link ComplexFutureAction} that they serve. */
public interface JobSubmitter {
  <T, U, R> FutureAction<R> submitJob(
      RDD<T> rdd,
      Function1<Iterator<T>, U> function,
      Seq<Object> partitions,
      Function2<Object, U, BoxedUnit> handler,
      Function0<R> result);
}
