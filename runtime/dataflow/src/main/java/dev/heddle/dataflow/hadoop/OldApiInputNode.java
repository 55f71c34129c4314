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
import org.apache.hadoop.mapred.lib.CombineFileSplit;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The pairs of a {@code mapred} input format. Each reader reuses one key and one value. */
public final class OldApiInputNode<K, V> extends FormatNode<InputSplit, Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;
  private final Class<? extends InputFormat<K, V>> format;
  private final transient int minimumSplits;
  private final TaskIdentity identity = TaskIdentity.next();

  /** The configuration names the input's paths. */
  public OldApiInputNode(
      InputSetup setup,
      Tolerance tolerance,
      Class<? extends InputFormat<K, V>> format,
      int minimumSplits) {
    super(setup, tolerance);
    this.format = format;
    this.minimumSplits = minimumSplits;
  }

  public InputFormat<K, V> newFormat(JobConf configuration) {
    return ReflectionUtils.newInstance(format, configuration);
  }

  /** Lists with a format and a configuration that the program has chosen. */
  public List<Listed<InputSplit>> listWith(InputFormat<K, V> chosen, JobConf configuration) {
    return kept(() -> splits(chosen, HadoopSettings.withTokens(configuration)));
  }

  @Override
  List<Listed<InputSplit>> splits(JobConf configuration) throws IOException {
    return splits(newFormat(configuration), configuration);
  }

  private List<Listed<InputSplit>> splits(InputFormat<K, V> chosen, JobConf configuration)
      throws IOException {
    List<Listed<InputSplit>> splits = new ArrayList<>();
    for (InputSplit split : chosen.getSplits(configuration, minimumSplits)) {
      splits.add(new Listed<>(split, split.getLocations()));
    }
    return splits;
  }

  @Override
  long length(InputSplit split) throws IOException {
    return split.getLength();
  }

  @Override
  Iterator<Tuple2<K, V>> open(InputSplit split, int partition, RunningTask task)
      throws IOException {
    if (format.equals(SequenceFileInputFormat.class)) {
      return new SequenceFileRecords<>((FileSplit) split, settings().shared(), task);
    }
    JobConf configuration = settings().copy();
    return open(newFormat(configuration), configuration, split, partition, task);
  }

  private Iterator<Tuple2<K, V>> open(
      InputFormat<K, V> chosen,
      JobConf configuration,
      InputSplit split,
      int partition,
      RunningTask task)
      throws IOException {
    identity.assume(configuration, partition, task);
    long bytes =
        split instanceof FileSplit || split instanceof CombineFileSplit ? split.getLength() : 0;
    return records(chosen.getRecordReader(split, configuration, Reporter.NULL), bytes, task);
  }

  /** Reads what the program has chosen. Changes the configuration. */
  public Iterator<Tuple2<K, V>> read(
      InputFormat<K, V> chosen,
      JobConf configuration,
      InputSplit split,
      int partition,
      RunningTask task) {
    return tolerated(split, task, () -> open(chosen, configuration, split, partition, task));
  }

  static <K, V> Iterator<Tuple2<K, V>> records(
      RecordReader<K, V> reader, long bytes, RunningTask task) {
    return new InputRecords<>(reader, bytes, task) {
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
