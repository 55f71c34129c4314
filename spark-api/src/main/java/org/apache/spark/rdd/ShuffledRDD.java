package org.apache.spark.rdd;

import dev.heddle.api.lineage.BuiltInRDD;
import dev.heddle.api.lineage.Exchange;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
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
import scala.math.Ordering;
import scala.reflect.ClassTag;

/** The pairs of another RDD, after a shuffle that may also combine and sort them. */
public class ShuffledRDD<K, V, C> extends BuiltInRDD<Tuple2<K, C>> {
  private static final long serialVersionUID = 1L;

  private final Partitioner partitioner;
  private transient @Nullable RDD<? extends Product2<K, V>> parent;
  private transient @Nullable Serializer serializer;
  private transient @Nullable Aggregator<V, C> aggregator;
  private transient boolean early;
  private transient Exchange.@Nullable Sorting<K> sorting;

  public ShuffledRDD(RDD<? extends Product2<K, V>> parent, Exchange<K, V, C> exchange) {
    super(parent.context(), List.of(), Recipe.pairTag());
    this.parent = parent;
    this.partitioner = exchange.partitioner();
    this.serializer = exchange.serializer();
    this.aggregator = exchange.aggregator();
    this.early = exchange.early();
    this.sorting = exchange.sorting();
  }

  public ShuffledRDD(
      RDD<? extends Product2<K, V>> parent,
      Partitioner partitioner,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      ClassTag<C> combinerTag) {
    this(parent, new Exchange<>(partitioner, null, null, false, null));
  }

  public @Nullable RDD<? extends Product2<K, V>> prev() {
    return parent;
  }

  public void prev_$eq(RDD<? extends Product2<K, V>> given) {
    parent = given;
  }

  public ShuffledRDD<K, V, C> setSerializer(@Nullable Serializer given) {
    serializer = given;
    return this;
  }

  public ShuffledRDD<K, V, C> setKeyOrdering(@Nullable Ordering<K> order) {
    sorting = order == null ? null : new Exchange.Sorting<>(order, true);
    return this;
  }

  public ShuffledRDD<K, V, C> setAggregator(org.apache.spark.@Nullable Aggregator<K, V, C> given) {
    aggregator = given == null ? null : given.functions();
    return this;
  }

  public ShuffledRDD<K, V, C> setMapSideCombine(boolean combine) {
    early = combine;
    return this;
  }

  @Override
  public Some<Partitioner> partitioner() {
    return new Some<>(partitioner);
  }

  @Override
  public Seq<Dependency<?>> getDependencies() {
    Dependency<?> shuffle =
        new ShuffleDependency<>(
            Objects.requireNonNull(parent),
            new Exchange<>(partitioner, serializer, aggregator, early, sorting));
    return ScalaCollections.list(List.of(shuffle));
  }

  @Override
  protected Node<Tuple2<K, C>> newOperator() {
    return Unchecked.<ShuffleDependency<K, V, C>>cast(dependencyList().get(0)).received();
  }

  @Override
  protected boolean isExtended() {
    return getClass() != ShuffledRDD.class;
  }

  @Override
  public void clearDependencies() {
    super.clearDependencies();
    parent = null;
  }
}
