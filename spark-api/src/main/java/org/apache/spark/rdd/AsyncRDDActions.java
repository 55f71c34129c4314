package org.apache.spark.rdd;

import dev.heddle.api.action.Futures;
import dev.heddle.api.logging.Logged;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaFunctions;
import dev.heddle.types.bridge.ScalaRelease;
import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.language.Unchecked;
import java.util.List;
import org.apache.spark.FutureAction;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.collection.mutable.ArrayBuffer$;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/**
 * The actions that return at once. Their sequences have the same classes as on Spark, since
 * programs print them.
 */
public class AsyncRDDActions<T> implements ScalaSerializable, Logged {
  private static final long serialVersionUID = 1L;

  private final RDD<T> rdd;
  private final ClassTag<T> tag;

  public AsyncRDDActions(RDD<T> rdd, ClassTag<T> tag) {
    this.rdd = rdd;
    this.tag = tag;
  }

  public FutureAction<Object> countAsync() {
    return Unchecked.cast(Futures.count(rdd));
  }

  public FutureAction<Seq<T>> collectAsync() {
    return Futures.collect(rdd, all -> ScalaCollections.wrap(ScalaCollections.array(all, tag)));
  }

  public FutureAction<Seq<T>> takeAsync(int limit) {
    return Futures.take(
        rdd, limit, taken -> ScalaRelease.IS_2_12 ? buffer(taken) : ScalaCollections.list(taken));
  }

  private Seq<T> buffer(List<T> records) {
    return Unchecked.cast(ScalaCollections.build(ArrayBuffer$.MODULE$.<T>newBuilder(), records));
  }

  public FutureAction<BoxedUnit> foreachAsync(Function1<T, BoxedUnit> function) {
    return Futures.foreach(rdd, new ScalaFunctions.Effect<>(function));
  }

  public FutureAction<BoxedUnit> foreachPartitionAsync(Function1<Iterator<T>, BoxedUnit> function) {
    return Futures.foreachPartition(rdd, new ScalaSteps.PartitionEffect<>(function));
  }
}
