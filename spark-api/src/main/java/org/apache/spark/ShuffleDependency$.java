package org.apache.spark;

import dev.heddle.types.bridge.ScalaSerializable;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import org.apache.spark.shuffle.checksum.RowBasedChecksum;
import scala.None$;

/** The default arguments of {@link ShuffleDependency}'s constructor. */
public final class ShuffleDependency$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final ShuffleDependency$ MODULE$ = new ShuffleDependency$();

  private ShuffleDependency$() {}

  public Serializer $lessinit$greater$default$3() {
    return ShuffleDependency.$lessinit$greater$default$3();
  }

  public None$ $lessinit$greater$default$4() {
    return ShuffleDependency.$lessinit$greater$default$4();
  }

  public None$ $lessinit$greater$default$5() {
    return ShuffleDependency.$lessinit$greater$default$5();
  }

  public boolean $lessinit$greater$default$6() {
    return ShuffleDependency.$lessinit$greater$default$6();
  }

  public ShuffleWriteProcessor $lessinit$greater$default$7() {
    return ShuffleDependency.$lessinit$greater$default$7();
  }

  public RowBasedChecksum[] $lessinit$greater$default$8() {
    return ShuffleDependency.$lessinit$greater$default$8();
  }

  public boolean $lessinit$greater$default$9() {
    return ShuffleDependency.$lessinit$greater$default$9();
  }

  public boolean $lessinit$greater$default$10() {
    return ShuffleDependency.$lessinit$greater$default$10();
  }

  private Object readResolve() {
    return MODULE$;
  }
}
