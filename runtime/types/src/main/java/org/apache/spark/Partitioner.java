package org.apache.spark;

import dev.heddle.types.bridge.ScalaSerializable;
import org.jspecify.annotations.Nullable;

/** Says which partition a key belongs in. Equal partitioners place every key alike. */
public abstract class Partitioner implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public abstract int numPartitions();

  public abstract int getPartition(@Nullable Object key);
}
