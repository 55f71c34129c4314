package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The pairs of a {@code mapred} input format. Each reader reuses one key and one value. */
public final class OldApiInputNode<K, V> extends InputNode<InputSplit, Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;
  private final Class<? extends InputFormat<K, V>> format;
  private final transient int minimumSplits;
  private final TaskIdentity identity = TaskIdentity.next();

  /** The settings name the input's paths. */
  public OldApiInputNode(
      Broadcast<HadoopSettings> settings,
      Class<? extends InputFormat<K, V>> format,
      int minimumSplits) {
    super(settings);
    this.format = format;
    this.minimumSplits = minimumSplits;
  }

  @Override
  List<Listed<InputSplit>> list(JobConf configuration) throws IOException {
    List<Listed<InputSplit>> splits = new ArrayList<>();
    for (InputSplit split :
        ReflectionUtils.newInstance(format, configuration)
            .getSplits(configuration, minimumSplits)) {
      splits.add(new Listed<>(split, split.getLength(), split.getLocations()));
    }
    return splits;
  }

  @Override
  protected Iterator<Tuple2<K, V>> compute(int partition, RunningTask task) throws IOException {
    InputSplit split = inputSplit(partition, task);
    if (format.equals(SequenceFileInputFormat.class)) {
      return new SequenceFileRecords<>((FileSplit) split, settings().shared(), task);
    }
    JobConf configuration = settings().copy();
    identity.assume(configuration, partition, task);
    return read(ReflectionUtils.newInstance(format, configuration), split, configuration, task);
  }

  static <K, V> Iterator<Tuple2<K, V>> read(
      InputFormat<K, V> format, InputSplit split, JobConf configuration, RunningTask task)
      throws IOException {
    RecordReader<K, V> reader = format.getRecordReader(split, configuration, Reporter.NULL);
    return new InputRecords<>(reader, split.getLength(), task) {
      private final K key = reader.createKey();
      private final V value = reader.createValue();

      @Override
      @Nullable Tuple2<K, V> read() throws IOException {
        return reader.next(key, value) ? new Tuple2<>(key, value) : null;
      }
    };
  }

  @Override
  public @Nullable String inputFile(int partition) {
    return listedSplit(partition) instanceof FileSplit split ? split.getPath().toString() : null;
  }
}
