package org.apache.spark.shuffle;

import dev.heddle.types.bridge.ScalaSerializable;

/** Stands for the usual way of writing a shuffle, which is the only one. */
public class ShuffleWriteProcessor implements ScalaSerializable {
  private static final long serialVersionUID = 1L;
}
