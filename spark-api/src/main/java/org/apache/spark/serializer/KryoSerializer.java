package org.apache.spark.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.task.Codecs;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkConf;
import scala.Tuple2;

/** Lets values be of classes that are not {@code Serializable}. */
public class KryoSerializer extends Serializer implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Map<String, String> options = new HashMap<>();

  public KryoSerializer(SparkConf conf) {
    for (Tuple2<String, String> setting : conf.getAll()) {
      if (setting._1().startsWith("spark.kryo.")) {
        options.put(setting._1(), setting._2());
      }
    }
  }

  @Override
  final Map<String, String> options() {
    return options;
  }

  public Kryo newKryo() {
    return new NumberedKryo(Codecs.kryoSettings(new Settings(options)), loader());
  }

  public Output newKryoOutput() {
    return KryoInstance.output(isUnsafe());
  }

  /** Whether numbers are written at full width. It affects only a program's own use of Kryo. */
  final boolean isUnsafe() {
    return Boolean.parseBoolean(options.getOrDefault("spark.kryo.unsafe", "true").strip());
  }

  @Override
  public SerializerInstance newInstance() {
    return new KryoInstance(this);
  }

  @Override
  public boolean supportsRelocationOfSerializedObjects() {
    return true;
  }
}
