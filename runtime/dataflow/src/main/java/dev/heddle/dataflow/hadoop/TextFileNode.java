package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.hadoop.InputNode.Listed;
import dev.heddle.dataflow.iterator.MappingIterator;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.jspecify.annotations.Nullable;

/**
 * The lines of text files, split as {@link TextInputFormat} splits them. Compressed files and
 * custom delimiters are read by that format too, and the rest by the faster {@link LineScanner}.
 */
public final class TextFileNode extends FormatNode<TextFileNode.Range, String> {
  private static final long serialVersionUID = 1L;

  /** A plain range is not compressed. */
  record Range(String file, long start, long length, boolean plain) implements Serializable {
    FileSplit asSplit(String @Nullable [] hosts) {
      return new FileSplit(new Path(file), start, length, hosts);
    }

    @Override
    public String toString() {
      return file + ":" + start + "+" + length;
    }
  }

  private final transient String paths;
  private final transient int minimumSplits;

  /** The paths are globs, separated by commas. One configuration can serve many inputs. */
  public TextFileNode(InputSetup setup, String paths, int minimumSplits) {
    super(setup, Tolerance.ofContext(setup.settings()));
    this.paths = paths;
    this.minimumSplits = minimumSplits;
  }

  @Override
  List<Listed<Range>> splits(JobConf configuration) throws IOException {
    FileInputFormat.setInputPaths(configuration, paths);
    CompressionCodecFactory codecs = new CompressionCodecFactory(configuration);
    List<Listed<Range>> ranges = new ArrayList<>();
    for (InputSplit listed : format(configuration).getSplits(configuration, minimumSplits)) {
      FileSplit split = (FileSplit) listed;
      boolean plain = codecs.getCodec(split.getPath()) == null;
      Range range =
          new Range(split.getPath().toString(), split.getStart(), split.getLength(), plain);
      ranges.add(new Listed<>(range, split.getLocations()));
    }
    return ranges;
  }

  private static TextInputFormat format(JobConf configuration) {
    TextInputFormat format = new TextInputFormat();
    format.configure(configuration);
    return format;
  }

  @Override
  long length(Range range) {
    return range.length();
  }

  @Override
  Iterator<String> open(Range range, int partition, RunningTask task) throws IOException {
    Path file = new Path(range.file());
    task.metrics().lastSplit = range;
    task.showInputFile(range.file(), range.start(), range.length());
    if (scans(range)) {
      return LineScanner.open(file, range.start(), range.length(), settings().shared(), task);
    }
    JobConf configuration = settings().copy();
    FileSplit split = range.asSplit(null);
    return new MappingIterator<>(
        OldApiInputNode.records(
            format(configuration).getRecordReader(split, configuration, Reporter.NULL),
            range.length(),
            task),
        line -> line._2().toString());
  }

  private boolean scans(Range range) {
    Configuration configuration = settings().shared();
    return range.plain()
        && configuration.get("textinputformat.record.delimiter") == null
        && LineScanner.suits(configuration);
  }

  @Override
  public FileSplit hadoopSplit(int partition) {
    return listedSplit(partition).asSplit(preferredHosts(partition).toArray(new String[0]));
  }

  @Override
  public String inputFile(int partition) {
    return listedSplit(partition).file();
  }
}
