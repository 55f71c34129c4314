package org.apache.spark;

import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.dataflow.context.ExecutorIdentity;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.metrics.MetricsSystem;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** What the code of a program can learn about its process, in the driver or in an executor. */
public class SparkEnv extends EnvInternals {
  private static volatile @Nullable SparkEnv current;

  private final String executorId;
  private final Supplier<SparkConf> conf;
  private final ClassLoader loader;
  private @Nullable Serializer serializer;

  SparkEnv(String executorId, Supplier<SparkConf> conf, ClassLoader loader) {
    this.executorId = executorId;
    this.conf = conf;
    this.loader = loader;
  }

  /** Null on the driver while no context runs. */
  public static @Nullable SparkEnv get() {
    SparkEnv known = current;
    return known != null ? known : ofExecutor();
  }

  private static synchronized @Nullable SparkEnv ofExecutor() {
    ExecutorIdentity executor = ExecutorIdentity.current();
    if (current == null && executor != null) {
      SparkConf conf = new SparkConf(false);
      executor.settings().asMap().forEach(conf::set);
      conf.set("spark.executor.id", executor.id());
      current = new SparkEnv(executor.id(), () -> conf, executor.loader());
    }
    return current;
  }

  public static synchronized void set(@Nullable SparkEnv environment) {
    current = environment;
  }

  public String executorId() {
    return executorId;
  }

  public MetricsSystem metricsSystem() {
    return new MetricsSystem();
  }

  public SparkConf conf() {
    return conf.get();
  }

  static Map<String, String> valuesOf(SparkConf conf) {
    Map<String, String> values = new HashMap<>();
    for (Tuple2<String, String> entry : conf.getAll()) {
      values.put(entry._1(), entry._2());
    }
    return values;
  }

  /** The serializer that {@code spark.serializer} names. */
  public synchronized Serializer serializer() {
    if (serializer == null) {
      String name = conf().get(DataSettings.SERIALIZER.key(), "").strip();
      serializer =
          name.equals(KryoSerializer.class.getName())
              ? new KryoSerializer(conf()).setDefaultClassLoader(loader)
              : closureSerializer();
    }
    return serializer;
  }

  public Serializer closureSerializer() {
    return new JavaSerializer(conf()).setDefaultClassLoader(loader);
  }
}
