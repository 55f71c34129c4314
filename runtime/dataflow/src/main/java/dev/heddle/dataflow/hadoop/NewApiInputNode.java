package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The pairs of a {@code mapreduce} input format. A reader may reuse its key and its value. */
public final class NewApiInputNode<K, V> extends FormatNode<InputSplit, Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;
  private final Class<? extends InputFormat<K, V>> format;
  private final TaskIdentity identity = TaskIdentity.next();

  /** The configuration names the input's paths. */
  public NewApiInputNode(
      InputSetup setup, Tolerance tolerance, Class<? extends InputFormat<K, V>> format) {
    super(setup, tolerance);
    this.format = format;
  }

  public JobID jobId() {
    return identity.jobId();
  }

  /** Lists with a configuration that the program has chosen. */
  public List<Listed<InputSplit>> listWith(JobConf configuration) {
    return kept(() -> splits(HadoopSettings.withTokens(configuration)));
  }

  @Override
  List<Listed<InputSplit>> splits(JobConf configuration) throws IOException, InterruptedException {
    List<Listed<InputSplit>> splits = new ArrayList<>();
    for (InputSplit split :
        ReflectionUtils.newInstance(format, configuration)
            .getSplits(new JobContextImpl(configuration, jobId()))) {
      splits.add(new Listed<>(split, split.getLocations()));
    }
    return splits;
  }

  @Override
  long length(InputSplit split) throws IOException, InterruptedException {
    return split.getLength();
  }

  @Override
  Iterator<Tuple2<K, V>> open(InputSplit split, int partition, RunningTask task)
      throws IOException, InterruptedException {
    return open(settings().copy(), split, partition, task);
  }

  private Iterator<Tuple2<K, V>> open(
      JobConf configuration, InputSplit split, int partition, RunningTask task)
      throws IOException, InterruptedException {
    TaskAttemptContext context =
        new TaskAttemptContextImpl(configuration, identity.assume(configuration, partition, task));
    RecordReader<K, V> reader =
        ReflectionUtils.newInstance(format, configuration).createRecordReader(split, context);
    long bytes =
        split instanceof FileSplit || split instanceof CombineFileSplit ? split.getLength() : 0;
    Iterator<Tuple2<K, V>> records =
        new InputRecords<>(reader, bytes, task) {
          @Override
          @Nullable Tuple2<K, V> read() throws IOException, InterruptedException {
            return reader.nextKeyValue()
                ? new Tuple2<>(reader.getCurrentKey(), reader.getCurrentValue())
                : null;
          }
        };
    // The task closes the reader by now, even if this fails.
    reader.initialize(split, context);
    return records;
  }

  /** Reads what the program has chosen. Changes the configuration. */
  public Iterator<Tuple2<K, V>> read(
      JobConf configuration, InputSplit split, int partition, RunningTask task) {
    return tolerated(split, task, () -> open(configuration, split, partition, task));
  }
}
