package dev.heddle.api.lineage;

import dev.heddle.dataflow.stream.BlockCodec;
import dev.heddle.dataflow.stream.StreamFormat;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * A seam: how a shuffle follows a serializer. With Spark's libraries, {@code spark-fronts} replaces
 * it, since the serializers' classes are then Spark's.
 */
final class SerializerInternals {
  private SerializerInternals() {}

  /** Whether the serializer does what {@code spark.serializer} does. */
  static boolean isApplications(Serializer serializer) {
    Map<String, String> settings = settings(serializer);
    return settings != null
        && settings.equals(Objects.requireNonNull(SparkEnv.get()).serializer().settings());
  }

  /** The settings under which Heddle's codec matches the serializer, or null if there are none. */
  static @Nullable Map<String, String> settings(Serializer serializer) {
    Class<?> type = serializer.getClass();
    return type == JavaSerializer.class || type == KryoSerializer.class
        ? serializer.settings()
        : null;
  }

  static <K, V> StreamFormat<K, V> format(Serializer serializer) {
    return new SerializerFormat<>(serializer);
  }

  static BlockCodec codec() {
    return new BlockCodec.Plain();
  }
}
