package dev.heddle.dataflow.task;

import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.closure.FunctionCode;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.codec.KryoSettings;
import dev.heddle.dataflow.codec.Slot;
import dev.heddle.types.language.Unchecked;
import java.util.stream.Stream;
import org.apache.spark.SparkException;
import org.apache.spark.util.ReturnStatementInClosureException;
import org.jspecify.annotations.Nullable;

/**
 * An application's two serializers.
 *
 * @param closures for stages, accumulators and exceptions, which must be {@code Serializable}
 * @param records for data, which follows {@code spark.serializer}
 */
public record Codecs(Codec closures, Codec records) {
  public static Codecs of(Settings settings, ClassLoader loader) {
    Codec records =
        settings.get(DataSettings.SERIALIZER).endsWith("KryoSerializer")
            ? new Codec(loader, kryoSettings(settings))
            : new Codec(loader);
    return new Codecs(records.forClosures(), records);
  }

  public static KryoSettings kryoSettings(Settings settings) {
    return new KryoSettings(
        settings.get(DataSettings.KRYO_CLASSES),
        settings.get(DataSettings.KRYO_REGISTRATORS),
        settings.get(DataSettings.KRYO_REFERENCES),
        settings.get(DataSettings.KRYO_REGISTRATION));
  }

  /** Serializes a closure, or throws an undeclared {@link SparkException} that says why not. */
  public byte[] encodeClosure(Object closure) {
    try {
      return closures.encode(closure);
    } catch (Exception e) {
      // A non-local return always fails here, since it captures a plain Object to return to.
      throw Unchecked.rethrow(
          hasReturn(closure)
              ? new ReturnStatementInClosureException()
              : new SparkException("Task not serializable", e));
    }
  }

  /** Whether a function, perhaps wrapped in the engine's records, has a non-local return. */
  private static boolean hasReturn(@Nullable Object closure) {
    if (closure instanceof Record
        && closure.getClass().getName().matches("(dev\\.heddle|org\\.apache\\.spark)\\..*")) {
      return Stream.of(closure.getClass().getRecordComponents())
          .anyMatch(part -> hasReturn(Slot.of(closure.getClass(), part.getName()).get(closure)));
    }
    return closure != null && FunctionCode.of(closure).returnsBeyondItself();
  }
}
