package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.memory.Immutables;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/**
 * Finds keys whose hash code changes between JVMs, so that equal ones would not meet.
 *
 * <p>A reducer checks that each key belongs in its partition. That misses a key whose copies all
 * come back to the JVMs that sent them, so each map task also sends its first few keys, with the
 * partitions that it chose, to reducer 0.
 */
public final class PlacementCheck {
  static final int WITNESSES = 4;

  /** Stands in place of a key that is sent only to be checked. */
  record Witness(@Nullable Object key, int partition) implements Serializable {}

  private final Partitioner placement;
  private final int partition;
  private final boolean refuses;

  /** Unless it {@code refuses}, it only drops the witnesses. */
  public PlacementCheck(Partitioner placement, int partition, boolean refuses) {
    this.placement = placement;
    this.partition = partition;
    this.refuses = refuses && appliesTo(placement);
  }

  /** Another partitioner may be random on purpose. */
  static boolean appliesTo(@Nullable Partitioner partitioner) {
    return partitioner != null && partitioner.getClass() == HashPartitioner.class;
  }

  /** False for a witness, which is no record of the program's. */
  public boolean admits(@Nullable Object key) {
    if (key instanceof Witness witness) {
      check(witness.key(), witness.partition());
      return false;
    }
    check(key, partition);
    return true;
  }

  private void check(@Nullable Object key, int chosen) {
    if (refuses
        && key != null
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
