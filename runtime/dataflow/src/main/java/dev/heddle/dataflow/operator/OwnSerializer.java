package dev.heddle.dataflow.operator;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.shuffle.KeyScatter;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.dataflow.task.Codecs;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Sends the pairs of one shuffle by another serializer than the application's. Each travels as an
 * array of that serializer's bytes.
 */
public final class OwnSerializer<K, V> extends KeyScatter<K, V>
    implements Function<Object, Tuple2<K, V>> {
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

  /** Opens what {@link #write} sent. */
  @Override
  public Tuple2<K, V> call(Object sent) {
    return codec().decode((byte[]) sent);
  }

  private Codec codec() {
    if (codec == null) {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      codec = Codecs.of(new Settings(settings), loader).records();
    }
    return codec;
  }
}
