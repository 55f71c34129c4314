package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.codec.Encoder;
import dev.heddle.dataflow.codec.FormatOne;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.FlatteningIterator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.types.language.Unchecked;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.Locale;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * The partitions of a checkpoint: a directory with a file for each. A file begins with the number
 * of its format, negated, but for one of {@link FormatOne}. It holds blocks of encoded records,
 * each after its length and the classes that it names, and ends with an empty block.
 */
public final class CheckpointNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  private static final int FORMAT = 2;
  private static final int BLOCK_BYTES = 1 << 17;

  private final Broadcast<HadoopSettings> settings;
  private final String directory;

  public CheckpointNode(Broadcast<HadoopSettings> settings, String directory) {
    super(null);
    this.settings = settings;
    this.directory = directory;
  }

  private Path file(int partition) {
    return new Path(directory, String.format(Locale.ROOT, "part-%05d", partition));
  }

  private FileSystem files() throws IOException {
    return new Path(directory).getFileSystem(settings.value().shared());
  }

  /** Makes the directory, and gives the action that fills it. */
  public PartitionAction<T, Boolean> prepare() throws IOException {
    files().mkdirs(new Path(directory));
    return new Write<>(this);
  }

  @Override
  protected int countPartitions() {
    try {
      return files()
          .listStatus(new Path(directory), path -> path.getName().startsWith("part-"))
          .length;
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) throws IOException {
    Path file = file(partition);
    long length = files().getFileStatus(file).getLen();
    FSDataInputStream in = files().open(file);
    Codec codec = task.storage().codec();
    Iterator<byte[]> blocks =
        new InputRecords<>(in, length, task) {
          @Override
          byte @Nullable [] read() throws IOException {
            byte[] block = new byte[in.readInt()];
            in.readFully(block);
            return block.length == 0 ? null : block;
          }
        };
    int format = Math.max(1, -in.readInt());
    if (format > FORMAT) {
      throw new IOException(file + " is not a checkpoint, or a later release of Heddle wrote it");
    }
    FormatOne earlier = format == FORMAT ? null : new FormatOne(codec);
    if (earlier != null) {
      in.seek(0);
    }
    return new FlatteningIterator<>(
        blocks,
        block -> {
          Decoder decoder = earlier == null ? open(block, codec) : earlier.open(block);
          return new Iterator<T>() {
            @Override
            public boolean hasNext() {
              return decoder.position() < block.length;
            }

            @Override
            public T next() {
              return Unchecked.cast(decoder.readRecord());
            }
          };
        });
  }

  private static Decoder open(byte[] block, Codec codec) {
    Decoder decoder = codec.newDecoder();
    decoder.point(block, 0);
    codec.learnClasses(decoder);
    return decoder;
  }

  private record Write<T>(CheckpointNode<T> target) implements PartitionAction<T, Boolean> {
    @Override
    public Boolean apply(Iterator<T> records, RunningTask task) throws Exception {
      FileSystem files = target.files();
      Path attempt = new Path(target.directory, "_attempt-" + task.taskAttemptId());
      try (Abort abort = new Abort(() -> files.delete(attempt, false))) {
        try (DataOutputStream out = files.create(attempt)) {
          out.writeInt(-FORMAT);
          for (boolean more = records.hasNext(); more; ) {
            more = writeBlock(records, task.storage().codec(), out);
          }
          out.writeInt(0);
        }
        task.awaitCommitPermission(Renames.areAtomicAt(attempt, files));
        Path file = target.file(task.partitionId());
        files.delete(file, false);
        if (!files.rename(attempt, file)) {
          throw new IOException("Cannot rename " + attempt + " to " + file);
        }
        abort.cancel();
      }
      return true;
    }

    /** Takes records that have a next one, and says whether they still do. */
    private boolean writeBlock(Iterator<T> records, Codec codec, DataOutputStream out)
        throws IOException {
      Encoder block = codec.newEncoder(BLOCK_BYTES / 8);
      boolean more = true;
      while (more && block.size() < BLOCK_BYTES) {
        block.writeRecord(records.next());
        more = records.hasNext();
      }
      ByteSink classes = new ByteSink(256);
      codec.writeClasses(block.usedClasses(), classes);
      out.writeInt(classes.size() + block.size());
      out.write(classes.array(), 0, classes.size());
      out.write(block.array(), 0, block.size());
      return more;
    }
  }
}
