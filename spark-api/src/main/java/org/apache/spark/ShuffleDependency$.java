package org.apache.spark;

import dev.heddle.types.bridge.ScalaSerializable;
import java.util.Objects;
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
    return Objects.requireNonNull(SparkEnv.get()).serializer();
  }

  public None$ $lessinit$greater$default$4() {
    return None$.MODULE$;
  }

  public None$ $lessinit$greater$default$5() {
    return None$.MODULE$;
  }

  public boolean $lessinit$greater$default$6() {
    return false;
  }

  public ShuffleWriteProcessor $lessinit$greater$default$7() {
    return new ShuffleWriteProcessor();
  }

  public RowBasedChecksum[] $lessinit$greater$default$8() {
    return new RowBasedChecksum[0];
  }

  public boolean $lessinit$greater$default$9() {
    return false;
  }

  public boolean $lessinit$greater$default$10() {
    return false;
  }

  private Object readResolve() {
    return MODULE$;
  }
}
