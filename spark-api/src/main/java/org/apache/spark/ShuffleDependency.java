package org.apache.spark;

import dev.heddle.api.context.Arguments;
import dev.heddle.api.lineage.Exchange;
import dev.heddle.api.logging.Logged;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.types.language.Unchecked;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import org.apache.spark.shuffle.checksum.RowBasedChecksum;
import org.jspecify.annotations.Nullable;
import scala.None$;
import scala.Option;
import scala.Product2;
import scala.Some;
import scala.Tuple2;
import scala.math.Ordering;
import scala.math.Ordering$;
import scala.reflect.ClassTag;

/** Each partition reads what all of the parent's partitions have sent to it. */
public class ShuffleDependency<K, V, C> extends Dependency<Product2<K, V>> implements Logged {
  private static final long serialVersionUID = 1L;

  private final transient RDD<? extends Product2<K, V>> parent;
  private final transient @Nullable Serializer serializer;
  private final Partitioner partitioner;
  private final dev.heddle.dataflow.aggregate.combine.@Nullable Aggregator<V, C> aggregator;
  private final boolean mapSideCombine;
  private final Exchange.@Nullable Sorting<K> sorting;
  private final int shuffleId;
  private transient @Nullable ShuffleWriteProcessor writer;
  private transient @Nullable Shuffle shuffle;
  private @Nullable Node<?> sent;
  private @Nullable Node<Tuple2<K, C>> received;

  public ShuffleDependency(RDD<? extends Product2<K, V>> parent, Exchange<K, V, C> exchange) {
    Arguments.require(
        !exchange.early() || exchange.aggregator() != null,
        "Map-side combine without Aggregator specified!");
    this.parent = parent;
    this.serializer = exchange.serializer();
    this.partitioner = exchange.partitioner();
    this.aggregator = exchange.aggregator();
    this.mapSideCombine = exchange.early();
    this.sorting = exchange.sorting();
    this.shuffleId = parent.application().datasets().newShuffleId(this);
  }

  public ShuffleDependency(
      RDD<? extends Product2<K, V>> parent,
      Partitioner partitioner,
      Serializer serializer,
      Option<Ordering<K>> keyOrdering,
      Option<Aggregator<K, V, C>> aggregator,
      boolean mapSideCombine,
      ShuffleWriteProcessor writer,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      ClassTag<C> combinerTag) {
    this(
        parent,
        new Exchange<>(
            partitioner,
            serializer,
            aggregator.isEmpty() ? null : aggregator.get().functions(),
            mapSideCombine,
            keyOrdering.isEmpty() ? null : new Exchange.Sorting<>(keyOrdering.get(), true)));
    this.writer = writer.getClass() == ShuffleWriteProcessor.class ? null : writer;
    if (this.writer != null
        && Stream.of(writer.getClass().getMethods())
            .anyMatch(method -> method.getName().equals("write"))) {
      throw new UnsupportedOperationException(
          "Heddle writes shuffles itself, and cannot use the write method of "
              + writer.getClass().getName());
    }
  }

  /** Heddle compares the checksums of all recomputed output, whatever these arguments ask. */
  public ShuffleDependency(
      RDD<? extends Product2<K, V>> parent,
      Partitioner partitioner,
      Serializer serializer,
      Option<Ordering<K>> keyOrdering,
      Option<Aggregator<K, V, C>> aggregator,
      boolean mapSideCombine,
      ShuffleWriteProcessor writer,
      RowBasedChecksum[] checksums,
      boolean retriesOnMismatch,
      boolean rollsBackOnMismatch,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      ClassTag<C> combinerTag) {
    this(
        parent,
        partitioner,
        serializer,
        keyOrdering,
        aggregator,
        mapSideCombine,
        writer,
        keyTag,
        valueTag,
        combinerTag);
  }

  public static Serializer $lessinit$greater$default$3() {
    return Objects.requireNonNull(SparkEnv.get()).serializer();
  }

  public static None$ $lessinit$greater$default$4() {
    return None$.MODULE$;
  }

  public static None$ $lessinit$greater$default$5() {
    return None$.MODULE$;
  }

  public static boolean $lessinit$greater$default$6() {
    return false;
  }

  public static ShuffleWriteProcessor $lessinit$greater$default$7() {
    return new ShuffleWriteProcessor();
  }

  public static RowBasedChecksum[] $lessinit$greater$default$8() {
    return new RowBasedChecksum[0];
  }

  public static boolean $lessinit$greater$default$9() {
    return false;
  }

  public static boolean $lessinit$greater$default$10() {
    return false;
  }

  /** The node that gives each reducer's records. */
  public final synchronized Node<Tuple2<K, C>> received() {
    if (received == null) {
      Exchange<K, V, C> exchange =
          new Exchange<>(partitioner, serializer, aggregator, mapSideCombine, sorting);
      sent = exchange.send(parent);
      shuffle = sent.shuffles().get(0);
      if (writer != null) {
        shuffle.observe(writer.observer());
      }
      received = exchange.receive(sent);
    }
    return received;
  }

  /** The engine's shuffle, whose id differs from {@link #shuffleId}. Driver only. */
  public final synchronized Shuffle shuffle() {
    received();
    return Objects.requireNonNull(shuffle);
  }

  public ShuffleWriteProcessor shuffleWriterProcessor() {
    return writer == null ? new ShuffleWriteProcessor() : writer;
  }

  @Override
  public RDD<Product2<K, V>> rdd() {
    return Unchecked.cast(parent);
  }

  public Partitioner partitioner() {
    return partitioner;
  }

  public Serializer serializer() {
    return serializer == null ? $lessinit$greater$default$3() : serializer;
  }

  public Option<Ordering<K>> keyOrdering() {
    if (sorting == null) {
      return Option.empty();
    }
    Comparator<K> order = sorting.comparator();
    return new Some<>(
        order instanceof Ordering<K> given ? given : Ordering$.MODULE$.comparatorToOrdering(order));
  }

  public Option<Aggregator<K, V, C>> aggregator() {
    return Option.apply(aggregator == null ? null : new Aggregator<>(aggregator));
  }

  public boolean mapSideCombine() {
    return mapSideCombine;
  }

  public int shuffleId() {
    return shuffleId;
  }

  public synchronized ShuffleHandle shuffleHandle() {
    Node<?> reducers = received();
    return new ShuffleHandle(
        shuffleId,
        Objects.requireNonNull(sent),
        reducers,
        new Exchange<>(partitioner, null, aggregator, mapSideCombine, sorting));
  }
}
