package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The pairs of a {@code mapreduce} input format. A reader may reuse its key and its value. */
public final class NewApiInputNode<K, V> extends InputNode<InputSplit, Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;
  private final Class<? extends InputFormat<K, V>> format;
  private final TaskIdentity identity = TaskIdentity.next();

  /** The settings name the input's paths. */
  public NewApiInputNode(
      Broadcast<HadoopSettings> settings, Class<? extends InputFormat<K, V>> format) {
    super(settings);
    this.format = format;
  }

  @Override
  List<Listed<InputSplit>> list(JobConf configuration) throws IOException, InterruptedException {
    List<Listed<InputSplit>> splits = new ArrayList<>();
    for (InputSplit split :
        ReflectionUtils.newInstance(format, configuration)
            .getSplits(new JobContextImpl(configuration, identity.jobId()))) {
      splits.add(new Listed<>(split, split.getLength(), split.getLocations()));
    }
    return splits;
  }

  @Override
  protected Iterator<Tuple2<K, V>> compute(int partition, RunningTask task)
      throws IOException, InterruptedException {
    JobConf configuration = settings().copy();
    TaskAttemptContext context =
        new TaskAttemptContextImpl(configuration, identity.assume(configuration, partition, task));
    InputSplit split = inputSplit(partition, task);
    RecordReader<K, V> reader =
        ReflectionUtils.newInstance(format, configuration).createRecordReader(split, context);
    reader.initialize(split, context);
    return new InputRecords<>(reader, split.getLength(), task) {
      @Override
      @Nullable Tuple2<K, V> read() throws IOException, InterruptedException {
        return reader.nextKeyValue()
            ? new Tuple2<>(reader.getCurrentKey(), reader.getCurrentValue())
            : null;
      }
    };
  }
}
