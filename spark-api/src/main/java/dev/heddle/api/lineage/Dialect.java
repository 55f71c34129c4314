package dev.heddle.api.lineage;

import dev.heddle.dataflow.aggregate.Group;
import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.aggregate.join.JoinKind;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.types.bridge.Indexed;
import dev.heddle.types.language.Unchecked;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.util.collection.CompactBuffer;
import org.jspecify.annotations.Nullable;
import scala.None$;
import scala.Some;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;

/** What a group and a missing value look like to a program in each language. */
public enum Dialect implements JoinKind.Optionals {
  JAVA {
    @Override
    public Object present(@Nullable Object value) {
      return Optional.ofNullable(value);
    }

    @Override
    public Object absent() {
      return Optional.empty();
    }

    @Override
    Object show(Iterable<Object> group) {
      return group;
    }
  },

  SCALA {
    @Override
    public Object present(@Nullable Object value) {
      return new Some<>(value);
    }

    @Override
    public Object absent() {
      return None$.MODULE$;
    }

    @Override
    Object show(Iterable<Object> group) {
      return new CompactBuffer<>(Unchecked.<Indexed<Object>>cast(group));
    }
  };

  abstract Object show(Iterable<Object> group);

  /** Groups by key. {@code G} is this language's kind of group. */
  public <K, G> Node<Tuple2<K, G>> group(Node<?> pairs, Partitioner partitioner) {
    return cogroup(List.of(pairs), partitioner);
  }

  /** {@code G} is a tuple with a group for each input, or the group itself if there is one. */
  public <K, G> Node<Tuple2<K, G>> cogroup(List<Node<?>> inputs, Partitioner partitioner) {
    return MapNode.ofValues(ByKey.<K>cogroup(inputs, partitioner), new AsTuple<G>(this));
  }

  /** Gives each key an array of Scala's groups, one for each input. */
  public static <K, A> Node<Tuple2<K, A>> cogroupToArrays(
      List<Node<?>> inputs, Partitioner partitioner) {
    return MapNode.ofValues(ByKey.<K>cogroup(inputs, partitioner), new AsArray<A>());
  }

  /** The aggregator in {@code groupByKey}'s dependency. The engine groups by other means. */
  public static <V> Aggregator<V, CompactBuffer<V>> grouping() {
    return new Aggregator<>(new First<>(), new Next<>(), new Rest<>());
  }

  static boolean isGrouping(@Nullable Aggregator<?, ?> aggregator) {
    return aggregator != null && aggregator.create() instanceof First;
  }

  private record AsTuple<G>(Dialect dialect) implements Function<List<Iterable<Object>>, G> {
    @Override
    public G call(List<Iterable<Object>> groups) {
      Object first = dialect.show(groups.get(0));
      return Unchecked.cast(
          switch (groups.size()) {
            case 1 -> first;
            case 2 -> new Tuple2<>(first, dialect.show(groups.get(1)));
            case 3 -> new Tuple3<>(first, dialect.show(groups.get(1)), dialect.show(groups.get(2)));
            default ->
                new Tuple4<>(
                    first,
                    dialect.show(groups.get(1)),
                    dialect.show(groups.get(2)),
                    dialect.show(groups.get(3)));
          });
    }
  }

  private record AsArray<A>() implements Function<List<Iterable<Object>>, A> {
    @Override
    public A call(List<Iterable<Object>> groups) {
      Object[] shown = new CompactBuffer<?>[groups.size()];
      Arrays.setAll(shown, input -> SCALA.show(groups.get(input)));
      return Unchecked.cast(shown);
    }
  }

  private record First<V>() implements Function<V, CompactBuffer<V>> {
    @Override
    public CompactBuffer<V> call(V value) {
      return new CompactBuffer<>(new Group<V>().append(value));
    }
  }

  private record Next<V>() implements Function2<CompactBuffer<V>, V, CompactBuffer<V>> {
    @Override
    public CompactBuffer<V> call(CompactBuffer<V> group, V value) {
      ((Group<V>) group.values()).append(value);
      return group;
    }
  }

  private record Rest<V>()
      implements Function2<CompactBuffer<V>, CompactBuffer<V>, CompactBuffer<V>> {
    @Override
    public CompactBuffer<V> call(CompactBuffer<V> group, CompactBuffer<V> more) {
      more.values().forEach(((Group<V>) group.values())::append);
      return group;
    }
  }
}
