package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.SourceIterator;
import dev.heddle.dataflow.hadoop.TextFileNode.Range;
import dev.heddle.dataflow.lineage.Node;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** The lines in small windows that are spread evenly over all the bytes of a text input. */
public final class TextExcerptNode extends InputNode<List<Range>, String> {
  private static final long serialVersionUID = 1L;
  private static final int WINDOW_BYTES = 4 << 10;

  /** With windows any closer, reading everything is as quick. */
  private static final int SHORTEST_STRIDE = 128 << 10;

  private final transient List<Listed<Range>> whole;
  private final transient long stride;

  private TextExcerptNode(TextFileNode text, long stride) {
    super(text.broadcastSettings());
    this.whole = text.listed();
    this.stride = stride;
  }

  /** Gives null if the input is too small for that many windows, or can only be read in order. */
  public static @Nullable Node<String> of(TextFileNode text, int windows) {
    long bytes = 0;
    for (Listed<Range> listed : text.listed()) {
      if (!listed.split().plain()) {
        return null;
      }
      bytes += listed.length();
    }
    return bytes / windows < SHORTEST_STRIDE ? null : new TextExcerptNode(text, bytes / windows);
  }

  @Override
  List<Listed<List<Range>>> list(JobConf configuration) {
    List<Listed<List<Range>>> splits = new ArrayList<>();
    // Even steps could fall on the same keys in each of many sorted files.
    SplittableRandom random = new SplittableRandom(stride);
    long strides = 0;
    long next = random.nextLong(stride - WINDOW_BYTES);
    long passed = 0;
    for (Listed<Range> listed : whole) {
      Range range = listed.split();
      List<Range> windows = new ArrayList<>();
      while (next - passed < range.length()) {
        long offset = next - passed;
        long length = Math.min(WINDOW_BYTES, range.length() - offset);
        windows.add(new Range(range.file(), range.start() + offset, length, true));
        next = ++strides * stride + random.nextLong(stride - WINDOW_BYTES);
      }
      passed += range.length();
      splits.add(new Listed<>(windows, (long) windows.size() * WINDOW_BYTES, listed.hosts()));
    }
    return splits;
  }

  @Override
  protected Iterator<String> compute(int partition, RunningTask task) throws IOException {
    List<Range> windows = inputSplit(partition, task);
    Path file = new Path(windows.get(0).file());
    List<String> lines = new ArrayList<>();
    try (FSDataInputStream in = file.getFileSystem(settings().shared()).open(file)) {
      for (Range window : windows) {
        new LineScanner(new From(in, window.start()), window.start(), window.length(), task)
            .forEachRemaining(lines::add);
      }
    }
    return new SourceIterator<>(lines, task);
  }

  /** Reads by position, since after a seek HDFS would start sending the rest of the block. */
  private static final class From extends InputStream {
    private final FSDataInputStream file;
    private long position;

    From(FSDataInputStream file, long position) {
      this.file = file;
      this.position = position;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      int count = file.read(position, target, offset, length);
      position += Math.max(0, count);
      return count;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }
  }
}
