package dev.heddle.comparison.format;

import dev.heddle.comparison.row.RowBuilder;
import dev.heddle.dataflow.hadoop.ObjectFiles;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import scala.Tuple2;

/** The pairs of a sequence file, or the objects in the batches of an object file. */
final class SequenceRows implements RowReader {
  /** How the JDK's serialized form of an array starts. */
  private static final byte[] ARRAY = {(byte) 0xac, (byte) 0xed, 0, 5, 0x75};

  private final SequenceFile.Reader reader;
  private final Configuration configuration;
  private final SequenceFile.ValueBytes storedValue;
  private final DataOutputBuffer key = new DataOutputBuffer();
  private final DataOutputBuffer value = new DataOutputBuffer();
  private Iterator<Object> batch = Collections.emptyIterator();

  SequenceRows(Path file, Configuration configuration) throws IOException {
    this.configuration = new Configuration(configuration);
    this.configuration.setClassLoader(Thread.currentThread().getContextClassLoader());
    this.reader = new SequenceFile.Reader(this.configuration, SequenceFile.Reader.file(file));
    this.storedValue = reader.createValueBytes();
  }

  @Override
  public String schema() {
    return "a sequence file of " + reader.getKeyClassName() + " and " + reader.getValueClassName();
  }

  @Override
  public boolean next(RowBuilder row) throws IOException {
    while (!batch.hasNext()) {
      if (reader.nextRaw(key.reset(), storedValue) < 0) {
        return false;
      }
      storedValue.writeUncompressedBytes(value.reset());
      if (!isBatch()) {
        WritableContent.write(row.plain("("), reader.getKeyClass(), key, configuration);
        WritableContent.write(row.plain(", "), reader.getValueClass(), value, configuration);
        row.plain(")");
        return true;
      }
      batch = unpack(Arrays.copyOfRange(value.getData(), Integer.BYTES, value.getLength()));
    }
    new ObjectContent().write(row, batch.next());
    return true;
  }

  private boolean isBatch() {
    int end = Integer.BYTES + ARRAY.length;
    return reader.getKeyClass() == NullWritable.class
        && reader.getValueClass() == BytesWritable.class
        && value.getLength() > end
        && Arrays.equals(value.getData(), Integer.BYTES, end, ARRAY, 0, ARRAY.length);
  }

  private static Iterator<Object> unpack(byte[] bytes) throws IOException {
    try {
      return new ObjectFiles.Unpack<>()
          .call(new Tuple2<>(NullWritable.get(), new BytesWritable(bytes)));
    } catch (Exception e) {
      throw new IOException("Its objects do not open: " + e, e);
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
