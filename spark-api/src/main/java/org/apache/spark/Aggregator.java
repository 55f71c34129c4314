package org.apache.spark;

import dev.heddle.dataflow.aggregate.combine.CombineNode;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.types.bridge.ScalaFunctions;
import dev.heddle.types.bridge.ScalaIterators;
import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.Product;
import scala.Product2;
import scala.Tuple2;
import scala.Tuple3;
import scala.runtime.ScalaRunTime$;

/** How a key's values become one combiner. */
public class Aggregator<K, V, C> implements Product, ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final Function1<V, C> create;
  private final scala.Function2<C, V, C> add;
  private final scala.Function2<C, C, C> merge;

  public Aggregator(
      Function1<V, C> create, scala.Function2<C, V, C> add, scala.Function2<C, C, C> merge) {
    this.create = create;
    this.add = add;
    this.merge = merge;
  }

  Aggregator(dev.heddle.dataflow.aggregate.combine.Aggregator<V, C> functions) {
    this(
        new FromJava<>(functions.create()),
        new FromJava2<>(functions.add()),
        new FromJava2<>(functions.merge()));
  }

  public static <K, V, C> Aggregator<K, V, C> apply(
      Function1<V, C> create, scala.Function2<C, V, C> add, scala.Function2<C, C, C> merge) {
    return new Aggregator<>(create, add, merge);
  }

  public static <K, V, C>
      Option<Tuple3<Function1<V, C>, scala.Function2<C, V, C>, scala.Function2<C, C, C>>> unapply(
          @Nullable Aggregator<K, V, C> given) {
    return Option.apply(given == null ? null : new Tuple3<>(given.create, given.add, given.merge));
  }

  /** This aggregator in the form that the operators take. */
  public final dev.heddle.dataflow.aggregate.combine.Aggregator<V, C> functions() {
    return new dev.heddle.dataflow.aggregate.combine.Aggregator<>(
        new ScalaFunctions.Unary<>(create),
        new ScalaFunctions.Binary<>(add),
        new ScalaFunctions.Binary<>(merge));
  }

  public Function1<V, C> createCombiner() {
    return create;
  }

  public scala.Function2<C, V, C> mergeValue() {
    return add;
  }

  public scala.Function2<C, C, C> mergeCombiners() {
    return merge;
  }

  public scala.collection.Iterator<Tuple2<K, C>> combineValuesByKey(
      scala.collection.Iterator<? extends Product2<K, V>> pairs, TaskContext task) {
    Iterator<Tuple2<K, V>> tuples =
        new MappingIterator<>(
            ScalaIterators.toJava(pairs), pair -> new Tuple2<>(pair._1(), pair._2()));
    return ScalaIterators.toScala(CombineNode.combine(tuples, functions(), (RunningTask) task));
  }

  public scala.collection.Iterator<Tuple2<K, C>> combineCombinersByKey(
      scala.collection.Iterator<? extends Product2<K, C>> pairs, TaskContext task) {
    return new Aggregator<K, C, C>(combiner -> combiner, merge, merge)
        .combineValuesByKey(pairs, task);
  }

  public <L, W, D> Aggregator<L, W, D> copy(
      Function1<W, D> create, scala.Function2<D, W, D> add, scala.Function2<D, D, D> merge) {
    return new Aggregator<>(create, add, merge);
  }

  public Function1<V, C> copy$default$1() {
    return create;
  }

  public scala.Function2<C, V, C> copy$default$2() {
    return add;
  }

  public scala.Function2<C, C, C> copy$default$3() {
    return merge;
  }

  @Override
  public String productPrefix() {
    return "Aggregator";
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int position) {
    return List.of(create, add, merge).get(position);
  }

  @Override
  public String productElementName(int position) {
    return List.of("createCombiner", "mergeValue", "mergeCombiners").get(position);
  }

  @Override
  public boolean canEqual(@Nullable Object other) {
    return other instanceof Aggregator;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Aggregator<?, ?, ?> that && unapply(this).equals(unapply(that));
  }

  @Override
  public int hashCode() {
    return ScalaRunTime$.MODULE$._hashCode(this);
  }

  @Override
  public String toString() {
    return ScalaRunTime$.MODULE$._toString(this);
  }

  private record FromJava<A, R>(Function<A, R> function) implements Function1<A, R>, Serializable {
    @Override
    public R apply(A value) {
      try {
        return function.call(value);
      } catch (Exception e) {
        throw Unchecked.rethrow(e);
      }
    }
  }

  private record FromJava2<A, B, R>(Function2<A, B, R> function)
      implements scala.Function2<A, B, R>, Serializable {
    @Override
    public R apply(A first, B second) {
      try {
        return function.call(first, second);
      } catch (Exception e) {
        throw Unchecked.rethrow(e);
      }
    }
  }
}
