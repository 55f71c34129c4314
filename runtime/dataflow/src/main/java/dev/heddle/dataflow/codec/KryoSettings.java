package dev.heddle.dataflow.codec;

import com.esotericsoftware.kryo.Kryo;
import dev.heddle.bootstrap.loading.StandIns;
import dev.heddle.types.language.Unchecked;
import java.util.List;
import org.apache.spark.SparkException;
import org.apache.spark.serializer.KryoRegistrator;

/**
 * How a program has set Kryo up.
 *
 * @param classes the names in {@code spark.kryo.classesToRegister}
 * @param registrators the names in {@code spark.kryo.registrator}
 */
public record KryoSettings(
    List<String> classes,
    List<String> registrators,
    boolean referenceTracking,
    boolean registrationRequired) {

  /** Registers the classes, and then calls the registrators. */
  public void applyTo(Kryo kryo, ClassLoader loader) {
    StandIns.allow(true);
    try {
      for (String name : classes) {
        register(name, kryo, loader);
      }
      for (String name : registrators) {
        Reflection.load(name, loader)
            .asSubclass(KryoRegistrator.class)
            .getConstructor()
            .newInstance()
            .registerClasses(kryo);
      }
    } catch (Exception e) {
      throw Unchecked.rethrow(
          new SparkException(
              "Failed to register classes with Kryo: check spark.kryo.registrator and spark.kryo.classesToRegister",
              e));
    } finally {
      StandIns.allow(false);
    }
  }

  private static void register(String name, Kryo kryo, ClassLoader loader)
      throws ClassNotFoundException {
    try {
      kryo.register(Reflection.load(name, loader));
    } catch (ClassNotFoundException e) {
      if (!StandIns.comesWithSpark(name)) {
        throw e;
      }
    }
  }
}
