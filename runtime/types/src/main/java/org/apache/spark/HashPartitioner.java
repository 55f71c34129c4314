package org.apache.spark;

import dev.heddle.types.bridge.TupleHashes;
import org.jspecify.annotations.Nullable;
import scala.Product;
import scala.Tuple2;
import scala.runtime.Statics;

/**
 * Places a key by its hash code. An enum's hash code differs between JVMs, so an enum, alone or in
 * a tuple, counts by its name instead.
 */
public class HashPartitioner extends Partitioner {
  private static final long serialVersionUID = 1L;

  private final int partitions;

  public HashPartitioner(int partitions) {
    if (partitions < 0) {
      throw new IllegalArgumentException(
          "requirement failed: Number of partitions (" + partitions + ") cannot be negative.");
    }
    this.partitions = partitions;
  }

  @Override
  public int numPartitions() {
    return partitions;
  }

  @Override
  public int getPartition(@Nullable Object key) {
    if (key == null) {
      return 0;
    }
    int hash = key instanceof String || key instanceof Number ? key.hashCode() : portableHash(key);
    int mask = partitions - 1;
    return (partitions & mask) == 0 ? hash & mask : Math.floorMod(hash, partitions);
  }

  private static int portableHash(Object key) {
    if (key instanceof Tuple2<?, ?> pair) {
      return TupleHashes.ofPair(elementHash(pair._1()), elementHash(pair._2()));
    }
    if (key instanceof Enum<?> constant) {
      return constant.name().hashCode();
    }
    if (key.getClass().getName().startsWith("scala.Tuple") && key instanceof Product tuple) {
      int hash = TupleHashes.start(tuple.productPrefix());
      for (int index = 0; index < tuple.productArity(); index++) {
        hash = Statics.mix(hash, elementHash(tuple.productElement(index)));
      }
      return Statics.finalizeHash(hash, tuple.productArity());
    }
    return key.hashCode();
  }

  /** Inside a tuple Scala hashes equal numbers of different types alike. */
  private static int elementHash(@Nullable Object element) {
    return element == null || element instanceof String || element instanceof Number
        ? Statics.anyHash(element)
        : portableHash(element);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HashPartitioner hash && hash.numPartitions() == numPartitions();
  }

  @Override
  public int hashCode() {
    return numPartitions();
  }
}
