package org.apache.spark.serializer;

import dev.heddle.bootstrap.settings.DataSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * A way to serialize values: for {@code spark.serializer}, for one shuffle, or for the program's
 * own use.
 */
public abstract class Serializer {
  private volatile @Nullable ClassLoader defaultLoader;

  public Serializer() {}

  public abstract SerializerInstance newInstance();

  public Option<ClassLoader> defaultClassLoader() {
    return Option.apply(defaultLoader);
  }

  public void defaultClassLoader_$eq(Option<ClassLoader> loader) {
    defaultLoader = loader.isDefined() ? loader.get() : null;
  }

  public Serializer setDefaultClassLoader(ClassLoader loader) {
    defaultLoader = loader;
    return this;
  }

  public boolean supportsRelocationOfSerializedObjects() {
    return false;
  }

  /** For the engine: the settings under which an application would have this serializer. */
  public final Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>(options());
    settings.put(DataSettings.SERIALIZER.key(), getClass().getName());
    return settings;
  }

  Map<String, String> options() {
    return Map.of();
  }

  final ClassLoader loader() {
    return Objects.requireNonNullElse(
        defaultLoader, Thread.currentThread().getContextClassLoader());
  }
}
