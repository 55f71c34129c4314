package org.apache.spark.serializer;

import dev.heddle.bootstrap.settings.DataSettings;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkConf;
import scala.Tuple2;

/** A way to serialize records, for {@code spark.serializer} or for one {@code combineByKey}. */
public abstract class Serializer {
  private final Map<String, String> settings = new HashMap<>();

  /** For a program's own subclass, which is refused when it is used. */
  protected Serializer() {
    settings.put(DataSettings.SERIALIZER.key(), getClass().getName());
  }

  Serializer(SparkConf conf) {
    this();
    for (Tuple2<String, String> setting : conf.getAll()) {
      if (setting._1().startsWith("spark.kryo.")) {
        settings.put(setting._1(), setting._2());
      }
    }
  }

  /** For the engine: the settings under which an application would have this serializer. */
  public final Map<String, String> settings() {
    return settings;
  }
}
