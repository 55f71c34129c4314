package org.apache.spark.rdd;

import dev.heddle.api.lineage.BuiltInRDD;
import dev.heddle.api.lineage.Dialect;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.transform.Partitioners;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.Dependency;
import org.apache.spark.Partitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Some;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** For each key of several RDDs, an array with a group of values from each. */
public class CoGroupedRDD<K> extends BuiltInRDD<Tuple2<K, scala.collection.Iterable<Object>[]>> {
  private static final long serialVersionUID = 1L;

  private final Partitioner partitioner;
  private transient @Nullable Seq<RDD<? extends Product2<K, ?>>> rdds;
  private transient @Nullable Serializer serializer;

  public CoGroupedRDD(
      Seq<RDD<? extends Product2<K, ?>>> rdds, Partitioner partitioner, ClassTag<K> keyTag) {
    super(ScalaCollections.toJava(rdds).get(0).context(), List.of(), Recipe.pairTag());
    this.rdds = rdds;
    this.partitioner = partitioner;
  }

  public @Nullable Seq<RDD<? extends Product2<K, ?>>> rdds() {
    return rdds;
  }

  public void rdds_$eq(Seq<RDD<? extends Product2<K, ?>>> given) {
    rdds = given;
  }

  public CoGroupedRDD<K> setSerializer(Serializer given) {
    serializer = given;
    return this;
  }

  @Override
  public Some<Partitioner> partitioner() {
    return new Some<>(partitioner);
  }

  @Override
  public Seq<Dependency<?>> getDependencies() {
    List<Dependency<?>> dependencies = new ArrayList<>();
    for (RDD<?> input : ScalaCollections.toJava(Objects.requireNonNull(rdds))) {
      dependencies.add(Partitioners.dependency(input, partitioner, serializer));
    }
    return ScalaCollections.list(dependencies);
  }

  @Override
  protected Node<Tuple2<K, scala.collection.Iterable<Object>[]>> newOperator() {
    List<Node<?>> placed = new ArrayList<>();
    for (Dependency<?> input : dependencyList()) {
      placed.add(
          input instanceof ShuffleDependency<?, ?, ?> shuffle
              ? shuffle.received()
              : input.rdd().node());
    }
    return Dialect.cogroupToArrays(placed, partitioner);
  }

  @Override
  protected boolean isExtended() {
    return getClass() != CoGroupedRDD.class;
  }

  @Override
  public void clearDependencies() {
    super.clearDependencies();
    rdds = null;
  }
}
