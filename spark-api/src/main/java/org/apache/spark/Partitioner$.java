package org.apache.spark;

import dev.heddle.api.transform.Partitioners;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaSerializable;
import java.util.List;
import org.apache.spark.rdd.RDD;
import scala.collection.immutable.Seq;

/** Chooses a partitioner for several RDDs. */
public final class Partitioner$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final Partitioner$ MODULE$ = new Partitioner$();

  private Partitioner$() {}

  public Partitioner defaultPartitioner(RDD<?> first, Seq<RDD<?>> others) {
    List<RDD<?>> all = ScalaCollections.toJava(others);
    all.add(0, first);
    return Partitioners.choose(all.toArray(new RDD<?>[0]));
  }

  private Object readResolve() {
    return MODULE$;
  }
}
