package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.memory.Immutables;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Finds keys whose hash code changes between JVMs, so that equal ones would not meet.
 *
 * <p>A reducer checks that each key belongs in its partition. That misses a key whose copies all
 * come back to the JVMs that sent them, so each map task also sends its first few keys, with the
 * partitions that it chose, to reducer 0.
 */
final class PlacementCheck<K> implements Iterator<Tuple2<K, Object>> {
  static final int WITNESSES = 4;

  /** Stands as the value of a key that is sent only to be checked. */
  record Witness(int partition) implements Serializable {}

  private final Iterator<Tuple2<K, Object>> pairs;
  private final Partitioner placement;
  private final int partition;
  private final boolean refuses;
  private @Nullable Tuple2<K, Object> upcoming;

  /** Unless it {@code refuses}, it only drops the witnesses. */
  PlacementCheck(
      Iterator<Tuple2<K, Object>> pairs, Partitioner placement, int partition, boolean refuses) {
    this.pairs = pairs;
    this.placement = placement;
    this.partition = partition;
    this.refuses = refuses;
  }

  /** Another partitioner may be random on purpose. */
  static boolean appliesTo(@Nullable Partitioner partitioner) {
    return partitioner != null && partitioner.getClass() == HashPartitioner.class;
  }


  @Override
  public boolean hasNext() {
    while (upcoming == null && pairs.hasNext()) {
      Tuple2<K, Object> pair = pairs.next();
      if (pair._2() instanceof Witness witness) {
        check(pair._1(), witness.partition());
      } else {
        check(pair._1(), partition);
        upcoming = pair;
      }
    }
    return upcoming != null;
  }

  @Override
  public Tuple2<K, Object> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Tuple2<K, Object> pair = Objects.requireNonNull(upcoming);
    upcoming = null;
    return pair;
  }

  private void check(K key, int chosen) {
    if (refuses
        && !Immutables.includes(key)
        && (key.getClass().isArray() || placement.getPartition(key) != chosen)) {
      throw Unchecked.rethrow(
          new SparkException(
              "Cannot group by keys of "
                  + key.getClass().getTypeName()
                  + ": their hashCode changes when they are copied to another JVM, so equal keys"
                  + " would not meet. Arrays, enums and objects without hashCode do that, also as"
                  + " fields. Wrap an array in a List or a String, or write a hashCode that uses"
                  + " Arrays.hashCode and an enum's name()."));
    }
  }
}
