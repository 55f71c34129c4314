package dev.heddle.dataflow.hadoop;

import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** Spark's object files: sequence files whose values are arrays in the JDK's serialized form. */
public final class ObjectFiles {

  /** As on Spark: the batches decide a file's length, and so the partitions that read it. */
  private static final int BATCH_RECORDS = 10;

  private ObjectFiles() {}

  /** A batch is an array of the tag's type. */
  public record Pack<T>(ClassTag<T> tag)
      implements FlatMapFunction<Iterator<T>, Tuple2<NullWritable, BytesWritable>> {
    @Override
    public Iterator<Tuple2<NullWritable, BytesWritable>> call(Iterator<T> records) {
      return new Iterator<>() {
        private boolean ended;

        @Override
        public boolean hasNext() {
          return !ended && records.hasNext();
        }

        @Override
        public Tuple2<NullWritable, BytesWritable> next() {
          List<T> batch = new ArrayList<>();
          do {
            batch.add(records.next());
          } while (batch.size() < BATCH_RECORDS && records.hasNext());
          ended = batch.size() < BATCH_RECORDS;
          byte[] bytes = ObjectFileOutput.bytesOf(ScalaCollections.array(batch, tag));
          return new Tuple2<>(NullWritable.get(), new BytesWritable(bytes));
        }
      };
    }
  }

  public record Unpack<T>() implements FlatMapFunction<Tuple2<NullWritable, BytesWritable>, T> {
    @Override
    public Iterator<T> call(Tuple2<NullWritable, BytesWritable> pair) throws Exception {
      InputStream bytes = new ByteArrayInputStream(pair._2().getBytes(), 0, pair._2().getLength());
      try (ObjectInputStream in = new ObjectFileInput(bytes)) {
        // Scala programs write arrays of primitives.
        Object array = in.readObject();
        Object[] batch = new Object[Array.getLength(array)];
        Arrays.setAll(batch, index -> Array.get(array, index));
        return Unchecked.cast(Arrays.asList(batch).iterator());
      }
    }
  }

  /** The bytes of a value that its reader will reuse. */
  public record CopyBytes<K>() implements Function<Tuple2<K, BytesWritable>, byte[]> {
    @Override
    public byte[] call(Tuple2<K, BytesWritable> pair) {
      return pair._2().copyBytes();
    }
  }
}
