package org.apache.spark;

import dev.heddle.types.bridge.ScalaSerializable;

/** The default arguments of {@link RangePartitioner}'s constructor. */
public final class RangePartitioner$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final RangePartitioner$ MODULE$ = new RangePartitioner$();

  private RangePartitioner$() {}

  public boolean $lessinit$greater$default$3() {
    return true;
  }

  public int $lessinit$greater$default$4() {
    return RangePartitioner.SAMPLES_PER_PARTITION;
  }

  private Object readResolve() {
    return MODULE$;
  }
}
