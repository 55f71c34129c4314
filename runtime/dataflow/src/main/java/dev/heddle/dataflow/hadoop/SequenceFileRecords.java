package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BufferedFSInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * One split of a sequence file, read through a buffer. Hadoop's record reader asks HDFS for each
 * byte of each record's header separately, which takes most of its time.
 */
final class SequenceFileRecords<K, V> extends InputRecords<Tuple2<K, V>> {
  private static final int BUFFER_BYTES = 1 << 16;

  private final SequenceFile.Reader reader;
  private final long end;
  private final K key;
  private final V value;
  private final boolean empty;

  SequenceFileRecords(FileSplit split, Configuration configuration, RunningTask task)
      throws IOException {
    this(new BufferedReader(split.getPath(), configuration), split, configuration, task);
  }

  private SequenceFileRecords(
      SequenceFile.Reader reader, FileSplit split, Configuration configuration, RunningTask task)
      throws IOException {
    super(reader, split.getLength(), task);
    this.reader = reader;
    this.end = split.getStart() + split.getLength();
    this.key = Unchecked.cast(ReflectionUtils.newInstance(reader.getKeyClass(), configuration));
    this.value = Unchecked.cast(ReflectionUtils.newInstance(reader.getValueClass(), configuration));
    if (split.getStart() > reader.getPosition()) {
      reader.sync(split.getStart());
    }
    this.empty = reader.getPosition() >= end;
  }

  /** A split runs to the first sync marker at or after its end. */
  @Override
  @Nullable Tuple2<K, V> read() throws IOException {
    long position = reader.getPosition();
    Object nextKey = empty ? null : reader.next((Object) key);
    if (nextKey == null || (position >= end && reader.syncSeen())) {
      return null;
    }
    return Unchecked.cast(new Tuple2<>(nextKey, reader.getCurrentValue((Object) value)));
  }

  /** Only one thread reads it, so single bytes need not take the lock. */
  private static final class UnlockedBuffer extends BufferedFSInputStream {
    UnlockedBuffer(FSInputStream raw) {
      super(raw, BUFFER_BYTES);
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    public int read() throws IOException {
      return pos < count ? buf[pos++] & 0xff : super.read();
    }
  }

  private static final class BufferedReader extends SequenceFile.Reader {
    BufferedReader(Path path, Configuration configuration) throws IOException {
      super(configuration, file(path));
    }

    @Override
    protected FSDataInputStream openFile(FileSystem files, Path path, int bufferSize, long length)
        throws IOException {
      FSDataInputStream in = super.openFile(files, path, bufferSize, length);
      return in.getWrappedStream() instanceof FSInputStream raw
          ? new FSDataInputStream(new UnlockedBuffer(raw))
          : in;
    }
  }
}
