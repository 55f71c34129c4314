package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.MappingIterator;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.spark.broadcast.Broadcast;

/**
 * The lines of text files, split as {@link TextInputFormat} splits them. Compressed files and
 * custom delimiters are read by that format too, and the rest by the faster {@link LineScanner}.
 */
public final class TextFileNode extends InputNode<TextFileNode.Range, String> {
  private static final long serialVersionUID = 1L;

  record Range(String file, long start, long length, boolean plain) implements Serializable {
    @Override
    public String toString() {
      return file + ":" + start + "+" + length;
    }
  }

  private final transient String paths;
  private final transient int minimumSplits;

  /** The paths are globs, separated by commas. One settings object can serve many inputs. */
  public TextFileNode(Broadcast<HadoopSettings> settings, String paths, int minimumSplits) {
    super(settings);
    this.paths = paths;
    this.minimumSplits = minimumSplits;
  }

  @Override
  List<Listed<Range>> list(JobConf configuration) throws IOException {
    FileInputFormat.setInputPaths(configuration, paths);
    CompressionCodecFactory codecs = new CompressionCodecFactory(configuration);
    boolean plainLines =
        configuration.get("textinputformat.record.delimiter") == null
            && configuration.get(LineRecordReader.MAX_LINE_LENGTH) == null;
    List<Listed<Range>> ranges = new ArrayList<>();
    for (InputSplit listed : format(configuration).getSplits(configuration, minimumSplits)) {
      FileSplit split = (FileSplit) listed;
      boolean plain = plainLines && codecs.getCodec(split.getPath()) == null;
      Range range =
          new Range(split.getPath().toString(), split.getStart(), split.getLength(), plain);
      ranges.add(new Listed<>(range, split.getLength(), split.getLocations()));
    }
    return ranges;
  }

  private static TextInputFormat format(JobConf configuration) {
    TextInputFormat format = new TextInputFormat();
    format.configure(configuration);
    return format;
  }

  @Override
  protected Iterator<String> compute(int partition, RunningTask task) throws IOException {
    Range range = inputSplit(partition, task);
    Path file = new Path(range.file());
    if (!range.plain()) {
      JobConf configuration = settings().copy();
      FileSplit split = new FileSplit(file, range.start(), range.length(), new String[0]);
      return new MappingIterator<>(
          OldApiInputNode.read(format(configuration), split, configuration, task),
          line -> line._2().toString());
    }
    FSDataInputStream in = file.getFileSystem(settings().shared()).open(file);
    LineScanner lines = new LineScanner(in, range.start(), range.length(), task);
    if (range.start() > 0) {
      in.seek(range.start());
    }
    return lines;
  }

  @Override
  public String inputFile(int partition) {
    return listedSplit(partition).file();
  }
}
