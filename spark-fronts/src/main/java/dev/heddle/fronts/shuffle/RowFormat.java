package dev.heddle.fronts.shuffle;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.Slot;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.shuffle.KeyScatter;
import dev.heddle.dataflow.stream.BlockReader;
import dev.heddle.dataflow.stream.BlockWriter;
import dev.heddle.dataflow.stream.StreamFormat;
import java.util.Iterator;
import java.util.Objects;
import org.apache.spark.Partitioner;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;

/**
 * Gives the bytes that SQL's serializer would: each row after its length, and no keys. A row is
 * copied straight to its reducer's buffer, and read where it was decompressed.
 *
 * @param dataSize the metric that counts the rows' bytes, if there is one
 */
public record RowFormat(int fields, @Nullable SQLMetric dataSize)
    implements StreamFormat<Object, UnsafeRow> {
  public static final String SERIALIZER = "org.apache.spark.sql.execution.UnsafeRowSerializer";

  public static RowFormat of(Serializer rows) {
    return new RowFormat(
        (Integer) Objects.requireNonNull(Slot.of(rows.getClass(), "numFields").get(rows)),
        (SQLMetric) Slot.of(rows.getClass(), "dataSize").get(rows));
  }

  @Override
  public long write(
      Iterator<? extends Product2<Object, UnsafeRow>> pairs,
      Partitioner partitioner,
      BlockWriter out) {
    int reducers = out.reducers();
    long records = 0;
    long bytes = 0;
    ByteSink copy = new ByteSink(0);
    for (; pairs.hasNext(); records++) {
      Product2<Object, UnsafeRow> pair = pairs.next();
      int reducer = KeyScatter.place(partitioner, pair._1(), reducers);
      UnsafeRow row = pair._2();
      int length = row.getSizeInBytes();
      if (row.getBaseObject() instanceof byte[] array) {
        out.writeSized(
            reducer, array, (int) (row.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET), length);
      } else {
        copy.ensure(length);
        row.writeToMemory(copy.array(), Platform.BYTE_ARRAY_OFFSET);
        out.writeSized(reducer, copy.array(), 0, length);
      }
      bytes += length;
    }
    if (dataSize != null && records > 0) {
      dataSize.add(bytes);
    }
    return records;
  }

  @Override
  public Iterator<Tuple2<Object, UnsafeRow>> read(BlockReader in, TaskMetrics counts) {
    UnsafeRow row = new UnsafeRow(fields);
    Tuple2<Object, UnsafeRow> pair = new Tuple2<>(0, row);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return in.hasMore();
      }

      @Override
      public Tuple2<Object, UnsafeRow> next() {
        int length = in.takeLength();
        long start = in.take(length);
        row.pointTo(in.array(), Platform.BYTE_ARRAY_OFFSET + start, length);
        counts.shuffleReadRecords++;
        return pair;
      }
    };
  }
}
