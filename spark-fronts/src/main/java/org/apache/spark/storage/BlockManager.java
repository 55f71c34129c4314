package org.apache.spark.storage;

import java.io.File;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.shuffle.MigratableResolver;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;

/** Gives Spark's sorters and tables the executor's disks to spill to. */
public class BlockManager {
  private final SparkEnv env;

  public BlockManager(SparkEnv env) {
    this.env = env;
  }

  public DiskBlockManager diskBlockManager() {
    return new DiskBlockManager();
  }

  public DiskBlockObjectWriter getDiskWriter(
      BlockId block,
      File file,
      SerializerInstance serializer,
      int bufferBytes,
      ShuffleWriteMetricsReporter metrics) {
    return new DiskBlockObjectWriter(
        file, env.serializerManager(), serializer, bufferBytes, false, metrics, block);
  }

  public MigratableResolver migratableResolver() {
    return new MigratableResolver() {};
  }
}
