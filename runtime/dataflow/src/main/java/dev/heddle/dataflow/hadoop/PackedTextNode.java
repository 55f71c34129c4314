package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.iterator.MappingIterator;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;

/** The lines of pieces of files, several pieces to a partition, as a session reads them. */
public final class PackedTextNode extends InputNode<PackedTextNode.Piece[], String> {
  private static final long serialVersionUID = 1L;

  /** A range of a file's bytes. */
  public record Piece(String file, long start, long length, Compression compression)
      implements Serializable {
    @Override
    public String toString() {
      return file + ":" + start + "+" + length;
    }
  }

  private final transient List<Listed<Piece[]>> partitions;
  private final Tolerance tolerance;

  public PackedTextNode(InputSetup setup, List<Listed<Piece[]>> partitions) {
    super(setup);
    this.partitions = partitions;
    this.tolerance = Tolerance.ofSession(setup.settings());
  }

  @Override
  List<Listed<Piece[]>> list(JobConf configuration) {
    return partitions;
  }

  @Override
  protected Iterator<String> compute(int partition, RunningTask task) throws IOException {
    Piece[] pieces = inputSplit(partition, task);
    return new Concatenation<>(
        pieces.length,
        index -> tolerance.read(pieces[index], task, () -> open(pieces[index], task)));
  }

  /** A session's reader takes no notice of Hadoop's record delimiter. */
  private Iterator<String> open(Piece piece, RunningTask task) throws IOException {
    task.metrics().lastSplit = piece;
    Path file = new Path(piece.file());
    Configuration configuration = settings().shared();
    if (piece.compression() == Compression.NONE && LineScanner.suits(configuration)) {
      return LineScanner.open(file, piece.start(), piece.length(), configuration, task);
    }
    LineRecordReader reader =
        piece.compression().canBeSplit()
            ? new LineRecordReader(
                configuration, new FileSplit(file, piece.start(), piece.length(), new String[0]))
            : new LineRecordReader(
                Compression.open(file, settings()), 0, Long.MAX_VALUE, configuration);
    return new MappingIterator<>(
        OldApiInputNode.records(reader, piece.length(), task), line -> line._2().toString());
  }
}
