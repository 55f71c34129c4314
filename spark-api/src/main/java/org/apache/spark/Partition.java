package org.apache.spark;

import dev.heddle.types.bridge.ScalaSerializable;
import org.jspecify.annotations.Nullable;

/** One partition of a dataset. */
public interface Partition extends ScalaSerializable {
  int index();

  /** Scala's classes implement this, and call the static methods below for the trait's code. */
  default boolean org$apache$spark$Partition$$super$equals(@Nullable Object other) {
    return this == other;
  }

  static int hashCode$(Partition partition) {
    return partition.index();
  }

  static boolean equals$(Partition partition, @Nullable Object other) {
    return partition.org$apache$spark$Partition$$super$equals(other);
  }

  static void $init$(Partition partition) {}
}
