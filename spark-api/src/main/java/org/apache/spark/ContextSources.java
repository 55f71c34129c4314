package org.apache.spark;

import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.lineage.Step;
import dev.heddle.api.transform.Records;
import dev.heddle.api.transform.Sources;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** The methods of a {@link SparkContext} that make RDDs from collections and from other RDDs. */
abstract class ContextSources extends ContextInternals {
  abstract SparkContext self();

  /** A range is never expanded. Anything else is read when the partitions are first needed. */
  public <T> RDD<T> parallelize(Seq<T> records, int slices, ClassTag<T> tag) {
    return Sources.sequence(self(), records, slices, tag);
  }

  public int parallelize$default$2() {
    return self().defaultParallelism();
  }

  public <T> RDD<T> makeRDD(Seq<T> records, int slices, ClassTag<T> tag) {
    return parallelize(records, slices, tag);
  }

  public int makeRDD$default$2() {
    return self().defaultParallelism();
  }

  /** A partition for each record, which prefers the given hosts. */
  public <T> RDD<T> makeRDD(Seq<Tuple2<T, Seq<String>>> placed, ClassTag<T> tag) {
    List<T> records = new ArrayList<>();
    List<List<String>> hosts = new ArrayList<>();
    for (Tuple2<T, Seq<String>> record : ScalaCollections.toJava(placed)) {
      records.add(record._1());
      hosts.add(ScalaCollections.toJava(record._2()));
    }
    int slices = Math.max(1, records.size());
    return Sources.sliced(self(), slices, tag, () -> new CollectionNode<>(records, slices, hosts));
  }

  public RDD<Object> range(long start, long end, long step, int slices) {
    return Sources.range(self(), start, end, step, slices);
  }

  public long range$default$3() {
    return 1;
  }

  public int range$default$4() {
    return self().defaultParallelism();
  }

  public <T> RDD<T> emptyRDD(ClassTag<T> tag) {
    return new Step.EmptyRDD<>(
        Recipe.source(self(), tag, () -> new CollectionNode<>(List.of(), 0)));
  }

  public <T> RDD<T> union(Seq<RDD<T>> inputs, ClassTag<T> tag) {
    return Records.union(self(), ScalaCollections.toJava(inputs), tag);
  }

  public <T> RDD<T> union(RDD<T> first, Seq<RDD<T>> others, ClassTag<T> tag) {
    List<RDD<T>> inputs = ScalaCollections.toJava(others);
    inputs.add(0, first);
    return Records.union(self(), inputs, tag);
  }

  public scala.collection.Map<Object, RDD<?>> getPersistentRDDs() {
    Map<Object, RDD<?>> byId = new LinkedHashMap<>();
    self().application().datasets().cached().forEach(rdd -> byId.put(rdd.id(), rdd));
    return ScalaCollections.map(byId);
  }
}
