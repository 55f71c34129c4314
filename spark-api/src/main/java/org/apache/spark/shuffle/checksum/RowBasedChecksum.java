package org.apache.spark.shuffle.checksum;

import dev.heddle.types.bridge.ScalaSerializable;

/** Spark SQL's checksum of rows. Heddle has its own for every shuffle. */
public abstract class RowBasedChecksum implements ScalaSerializable {
  private static final long serialVersionUID = 1L;
}
