package dev.heddle.api.lineage;

import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.dataflow.stream.BlockCodec;
import dev.heddle.dataflow.stream.Lz4Blocks;
import dev.heddle.dataflow.stream.StreamFormat;
import dev.heddle.fronts.shuffle.ConfiguredCodec;
import dev.heddle.fronts.shuffle.RowFormat;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.io.LZ4CompressionCodec;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/** How a shuffle follows one of Spark's serializers, or a program's own. */
final class SerializerInternals {
  private SerializerInternals() {}

  /**
   * Whether the serializer does what {@code spark.serializer} does. Kryo serializers are compared
   * by their serialized form, since they do not expose their settings.
   */
  static boolean isApplications(Serializer serializer) {
    Serializer configured = Objects.requireNonNull(SparkEnv.get()).serializer();
    return serializer == configured
        || (serializer.getClass() == configured.getClass()
            && (serializer instanceof JavaSerializer
                || Arrays.equals(bytesOf(serializer), bytesOf(configured))));
  }

  private static byte[] bytesOf(Serializer kryo) {
    return SerializationUtils.serialize((Serializable) kryo);
  }

  /** The settings under which Heddle's codec matches the serializer, or null if none are known. */
  static @Nullable Map<String, String> settings(Serializer serializer) {
    return serializer.getClass() == JavaSerializer.class
        ? Map.of(DataSettings.SERIALIZER.key(), JavaSerializer.class.getName())
        : null;
  }

  static <K, V> StreamFormat<K, V> format(Serializer serializer) {
    return serializer.getClass().getName().equals(RowFormat.SERIALIZER)
        ? Unchecked.cast(RowFormat.of(serializer))
        : new SerializerFormat<>(serializer);
  }

  static BlockCodec codec() {
    SparkConf conf = Objects.requireNonNull(SparkEnv.get()).conf();
    if (!conf.getBoolean("spark.shuffle.compress", true)) {
      return new BlockCodec.Plain();
    }
    return CompressionCodec.createCodec(conf).getClass() == LZ4CompressionCodec.class
        ? new Lz4Blocks(
            Math.toIntExact(conf.getSizeAsBytes("spark.io.compression.lz4.blockSize", "32k")))
        : new ConfiguredCodec();
  }
}
