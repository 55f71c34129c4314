package dev.heddle.dataflow.codec;

import java.io.Serializable;
import java.security.CodeSource;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** Tells Heddle's classes from those that Kryo treats as data, which include a Spark home's. */
final class EngineClasses {
  /** Spark has Kryo hand these to the JDK, since all that they hold is transient. */
  private static final Set<String> WRAPPERS =
      Set.of(
          "org.apache.spark.util.SerializableConfiguration",
          "org.apache.spark.util.SerializableJobConf",
          "org.apache.spark.SerializableWritable");

  private EngineClasses() {}

  /** Whether the class was designed for JDK serialization, and so bypasses Kryo. */
  static boolean followsTheJdk(Class<?> type) {
    return WRAPPERS.contains(type.getName())
        || (contains(type) && (Serializable.class.isAssignableFrom(type) || type.isRecord()));
  }

  static boolean contains(Class<?> type) {
    CodeSource jar = jarOf(type);
    return type.getName().startsWith("org.apache.spark.")
        ? Objects.equals(jar, jarOf(TaskContext.class)) || Objects.equals(jar, Api.JAR)
        : Objects.equals(jar, jarOf(Codec.class));
  }

  private static @Nullable CodeSource jarOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource();
  }

  /** The API is built after this module, so it can only be found by name. */
  private static final class Api {
    static final @Nullable CodeSource JAR = find();

    private static @Nullable CodeSource find() {
      try {
        return jarOf(Reflection.load("org.apache.spark.rdd.RDD", Codec.class.getClassLoader()));
      } catch (ClassNotFoundException withoutTheApi) {
        return null;
      }
    }
  }
}
