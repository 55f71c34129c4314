package dev.heddle.api.lineage;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.shuffle.KeyScatter;
import dev.heddle.dataflow.stream.BlockReader;
import dev.heddle.dataflow.stream.BlockWriter;
import dev.heddle.dataflow.stream.StreamFormat;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaIterators;
import dev.heddle.types.language.Unchecked;
import java.io.InputStream;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.spark.Partitioner;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** Has a serializer write each pair, as a key and a value, and read each stream back. */
record SerializerFormat<K, V>(Serializer serializer) implements StreamFormat<K, V> {
  /** If the serializer supports relocation of its records, one stream serves all reducers. */
  @Override
  public long write(
      Iterator<? extends Product2<K, V>> pairs, Partitioner partitioner, BlockWriter out) {
    boolean shared = serializer.supportsRelocationOfSerializedObjects();
    @Nullable SerializationStream[] streams = new SerializationStream[shared ? 1 : out.reducers()];
    ByteSink written = new ByteSink(256);
    ClassTag<Object> tag = ScalaCollections.anyTag();
    long records = 0;
    for (; pairs.hasNext(); records++) {
      Product2<K, V> pair = pairs.next();
      int reducer = KeyScatter.place(partitioner, pair._1(), out.reducers());
      SerializationStream stream = streams[shared ? 0 : reducer];
      if (stream == null) {
        stream = serializer.newInstance().serializeStream(written.asStream());
        streams[shared ? 0 : reducer] = stream;
      }
      stream.<Object>writeKey(pair._1(), tag);
      stream.<Object>writeValue(pair._2(), tag);
      if (shared) {
        stream.flush();
      }
      out.take(reducer, written);
    }
    for (int reducer = 0; reducer < streams.length; reducer++) {
      SerializationStream stream = streams[reducer];
      if (stream != null) {
        stream.flush();
        stream.close();
        if (!shared) {
          out.take(reducer, written);
        }
      }
    }
    return records;
  }

  @Override
  public Iterator<Tuple2<K, V>> read(BlockReader in, TaskMetrics counts) {
    SerializerInstance instance = serializer.newInstance();
    return new Iterator<>() {
      private Iterator<Tuple2<Object, Object>> pairs = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        while (!pairs.hasNext()) {
          InputStream stream = in.nextStream();
          if (stream == null) {
            return false;
          }
          pairs = ScalaIterators.toJava(instance.deserializeStream(stream).asKeyValueIterator());
        }
        return true;
      }

      @Override
      public Tuple2<K, V> next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        counts.shuffleReadRecords++;
        return Unchecked.cast(pairs.next());
      }
    };
  }
}
