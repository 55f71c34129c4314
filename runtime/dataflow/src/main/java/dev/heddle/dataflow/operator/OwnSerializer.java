package dev.heddle.dataflow.operator;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.dataflow.shuffle.KeyScatter;
import dev.heddle.dataflow.shuffle.ShuffledNode;
import dev.heddle.dataflow.storage.SegmentReader;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.dataflow.task.Codecs;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Sends the pairs of one shuffle by a serializer other than the application's. Each pair travels as
 * an array of that serializer's bytes.
 */
public final class OwnSerializer<K, V> extends KeyScatter<K, V>
    implements ShuffledNode.Unpacking<Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;

  private final Map<String, String> settings;
  private transient @Nullable Codec codec;

  /** The settings are those that choose a serializer and set it up. */
  public OwnSerializer(Partitioner partitioner, Map<String, String> settings) {
    super(partitioner);
    this.settings = new HashMap<>(settings);
  }

  @Override
  protected void write(int partition, K key, @Nullable Object value, SegmentWriter out) {
    out.write(partition, codec().encode(new Tuple2<>(key, value)));
  }

  @Override
  public Iterator<Tuple2<K, V>> unpack(SegmentReader<Object> stored, TaskMetrics counts) {
    return new MappingIterator<>(
        stored,
        sent -> {
          counts.shuffleReadRecords++;
          return codec().<Tuple2<K, V>>decode((byte[]) sent);
        });
  }

  private Codec codec() {
    if (codec == null) {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      codec = Codecs.of(new Settings(settings), loader).records();
    }
    return codec;
  }
}
