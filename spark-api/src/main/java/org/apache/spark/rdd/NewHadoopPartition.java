package org.apache.spark.rdd;

import dev.heddle.api.lineage.SplitPartition;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.spark.SerializableWritable;

/** One split of a {@code mapreduce} input format. It must be a {@link Writable} too. */
public class NewHadoopPartition extends SplitPartition {
  private static final long serialVersionUID = 1L;

  private final SerializableWritable<Writable> split;

  public NewHadoopPartition(int rddId, int index, InputSplit split) {
    super(rddId, index);
    this.split = new SerializableWritable<>((Writable) split);
  }

  public SerializableWritable<Writable> serializableHadoopSplit() {
    return split;
  }
}
