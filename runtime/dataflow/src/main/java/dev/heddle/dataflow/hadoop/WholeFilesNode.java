package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.SourceIterator;
import dev.heddle.dataflow.iterator.FlatteningIterator;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** Each file's path with what a reader makes of it. Small files share a partition. */
public final class WholeFilesNode<V> extends InputNode<String[], Tuple2<String, V>> {
  private static final long serialVersionUID = 1L;

  /** How many bytes a partition should hold. */
  public interface Packing {
    long partitionBytes(long totalBytes, int files);
  }

  private final Tolerance tolerance;
  private final transient Packing packing;
  private final Function2<String, HadoopSettings, V> reader;

  /** The configuration names the input's paths. */
  public WholeFilesNode(
      InputSetup setup, Packing packing, Function2<String, HadoopSettings, V> reader) {
    super(setup);
    this.tolerance = Tolerance.ofContext(setup.settings());
    this.packing = packing;
    this.reader = reader;
  }

  @Override
  List<Listed<String[]>> list(JobConf configuration) throws IOException, InterruptedException {
    List<Listed<String[]>> splits = new ArrayList<>();
    for (InputSplit split :
        new Format(packing).getSplits(new JobContextImpl(configuration, new JobID()))) {
      String[] files =
          Arrays.stream(((CombineFileSplit) split).getPaths())
              .map(Path::toString)
              .toArray(String[]::new);
      splits.add(new Listed<>(files, split.getLocations()));
    }
    return splits;
  }

  @Override
  protected Iterator<Tuple2<String, V>> compute(int partition, RunningTask task)
      throws IOException {
    return new FlatteningIterator<>(
        new SourceIterator<>(List.of(inputSplit(partition, task)), task),
        file -> tolerance.read(file, task, () -> read(file, task)));
  }

  private Iterator<Tuple2<String, V>> read(String file, RunningTask task) throws Exception {
    task.metrics().lastSplit = file;
    return List.of(new Tuple2<>(file, reader.call(file, settings()))).iterator();
  }

  /** Reads a file as UTF-8, decompressing it if its name says so. */
  public record AsText() implements Function2<String, HadoopSettings, String> {
    @Override
    public String call(String file, HadoopSettings settings) throws IOException {
      try (InputStream in = Compression.open(new Path(file), settings)) {
        return new String(in.readAllBytes(), StandardCharsets.UTF_8);
      }
    }
  }

  private static final class Format extends CombineTextInputFormat {
    private final Packing packing;
    private List<FileStatus> files = List.of();

    Format(Packing packing) {
      this.packing = packing;
    }

    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
      files = super.listStatus(job).stream().filter(FileStatus::isFile).toList();
      long bytes =
          packing.partitionBytes(files.stream().mapToLong(FileStatus::getLen).sum(), files.size());
      setMaxSplitSize(bytes);
      // Hadoop refuses a minimum above the maximum.
      setMinSplitSizeNode(
          Math.min(bytes, job.getConfiguration().getLong(SPLIT_MINSIZE_PERNODE, 0)));
      setMinSplitSizeRack(
          Math.min(bytes, job.getConfiguration().getLong(SPLIT_MINSIZE_PERRACK, 0)));
      return super.getSplits(job);
    }

    @Override
    protected List<FileStatus> listStatus(JobContext job) {
      return files;
    }

    @Override
    protected boolean isSplitable(JobContext job, Path file) {
      return false;
    }
  }
}
