package org.apache.spark.rdd;

import dev.heddle.api.lineage.SplitPartition;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.spark.SerializableWritable;

/** One split of a {@code mapred} input format. */
public class HadoopPartition extends SplitPartition {
  private static final long serialVersionUID = 1L;

  private final SerializableWritable<InputSplit> split;

  public HadoopPartition(int rddId, int index, InputSplit split) {
    super(rddId, index);
    this.split = new SerializableWritable<>(split);
  }

  public SerializableWritable<InputSplit> inputSplit() {
    return split;
  }
}
