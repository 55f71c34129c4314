package org.apache.spark.serializer;

import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import com.twitter.chill.AllScalaRegistrar;
import com.twitter.chill.KryoBase;
import dev.heddle.dataflow.codec.KryoSettings;
import dev.heddle.types.bridge.ScalaRelease;
import java.util.List;
import org.apache.spark.SerializableWritable;
import org.apache.spark.util.SerializableConfiguration;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * A Kryo for a program's own use. It numbers classes as Spark's Kryo does, so each reads what the
 * other wrote. A number that stands for one of Spark's internal classes stays vacant.
 */
final class NumberedKryo extends KryoBase {
  private static final int FIRST_ARRAY = 18;
  private static final int FIRST_WRAPPER = 34;
  private static final int FIRST_OF_THE_PROGRAM = 44;
  private static final int LONGEST_TUPLE = 22;

  /** The superclass registers the primitives while this is still 0. */
  private int lowestNumber;

  NumberedKryo(KryoSettings settings, ClassLoader loader) {
    super(new DefaultClassResolver(), new MapReferenceResolver());
    setInstantiatorStrategy(new StdInstantiatorStrategy());
    setClassLoader(loader);
    setReferences(settings.referenceTracking());
    setRegistrationRequired(settings.registrationRequired());
    lowestNumber = FIRST_ARRAY;
    List.of(
            boolean[].class,
            byte[].class,
            short[].class,
            int[].class,
            long[].class,
            float[].class,
            double[].class,
            char[].class,
            String[].class,
            String[][].class)
        .forEach(type -> register(type));
    lowestNumber = FIRST_WRAPPER;
    register(
        "scala.collection.convert."
            + (ScalaRelease.IS_2_12 ? "Wrappers" : "JavaCollectionWrappers")
            + "$SeqWrapper");
    for (Class<?> type : List.of(SerializableWritable.class, SerializableConfiguration.class)) {
      register(type, new com.esotericsoftware.kryo.serializers.JavaSerializer());
    }
    lowestNumber = FIRST_OF_THE_PROGRAM;
    settings.applyTo(this, loader);
    new AllScalaRegistrar().apply(this);
    for (int arity = 1; arity <= LONGEST_TUPLE; arity++) {
      register("[Lscala.Tuple" + arity + ";");
    }
  }

  private void register(String className) {
    try {
      register(Class.forName(className));
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public int getNextRegistrationId() {
    int number = lowestNumber;
    while (getRegistration(number) != null) {
      number++;
    }
    return number;
  }
}
