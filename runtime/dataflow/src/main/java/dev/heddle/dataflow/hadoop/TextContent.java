package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.codec.ByteSink;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Hands the text format many lines at a time, since each call passes through several streams. */
interface TextContent<T> extends OutputTask.Content<T> {
  int BATCH_BYTES = 1 << 16;

  /** Writes the record's line, if it has one, with its newline. */
  void append(T record, ByteSink batch);

  @Override
  default long write(Iterator<T> records, RecordWriter<Object, Object> out)
      throws IOException, InterruptedException {
    ByteSink batch = new ByteSink(1024);
    Text text = new Text();
    long count = 0;
    for (boolean more = records.hasNext(); more; count++) {
      append(records.next(), batch);
      more = records.hasNext();
      if (batch.size() >= (more ? BATCH_BYTES : 1)) {
        // The format adds the last newline.
        text.set(batch.array(), 0, batch.size() - 1);
        out.write(NullWritable.get(), text);
        batch.seek(0);
      }
    }
    return count;
  }

  private static void appendString(Object value, ByteSink batch) {
    byte[] bytes = value.toString().getBytes(StandardCharsets.UTF_8);
    batch.writeBytes(bytes, 0, bytes.length);
  }

  /** Each record's {@code toString}. */
  record Lines<T>() implements TextContent<T> {
    @Override
    public void append(T record, ByteSink batch) {
      if (record == null) {
        throw new IllegalArgumentException("requirement failed: text files do not allow null rows");
      }
      appendString(record, batch);
      batch.writeByte('\n');
    }
  }

  /** Keys and values, as Hadoop's text formats write them. */
  record Pairs<K, V>(String separator) implements TextContent<Tuple2<K, V>> {
    @Override
    public void append(Tuple2<K, V> pair, ByteSink batch) {
      boolean hasKey = isPresent(pair._1());
      boolean hasValue = isPresent(pair._2());
      if (hasKey) {
        appendCell(pair._1(), batch);
      }
      if (hasKey && hasValue) {
        appendString(separator, batch);
      }
      if (hasValue) {
        appendCell(pair._2(), batch);
      }
      if (hasKey || hasValue) {
        batch.writeByte('\n');
      }
    }

    private static boolean isPresent(@Nullable Object cell) {
      return cell != null && !(cell instanceof NullWritable);
    }

    private static void appendCell(Object cell, ByteSink batch) {
      if (cell instanceof Text text) {
        batch.writeBytes(text.getBytes(), 0, text.getLength());
      } else {
        appendString(cell, batch);
      }
    }
  }
}
