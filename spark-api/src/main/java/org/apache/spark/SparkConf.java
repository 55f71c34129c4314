package org.apache.spark;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.bootstrap.settings.Redaction;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.types.bridge.ScalaCloneable;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.language.Unchecked;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.spark.serializer.KryoSerializer;
import scala.Function1;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/** An application's settings. A context takes a copy, so later changes do not reach it. */
public class SparkConf implements ReadOnlySparkConf, ScalaCloneable, ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private static final String ENVIRONMENT = "spark.executorEnv.";

  private static final String AVRO_SCHEMA = "avro.schema.";

  private final Map<String, String> values = new ConcurrentHashMap<>();

  public SparkConf() {
    this(true);
  }

  /**
   * The defaults are the {@code spark.*} system properties, where spark-submit puts its settings.
   */
  public SparkConf(boolean loadDefaults) {
    if (loadDefaults) {
      for (String key : System.getProperties().stringPropertyNames()) {
        if (key.startsWith("spark.")) {
          values.put(key, System.getProperty(key, ""));
        }
      }
    }
  }

  public SparkConf set(String key, String value) {
    values.put(
        Objects.requireNonNull(key, "null key"),
        Objects.requireNonNull(value, "null value for " + key));
    return this;
  }

  public SparkConf setIfMissing(String key, String value) {
    return contains(key) ? this : set(key, value);
  }

  public SparkConf setAll(scala.collection.Iterable<Tuple2<String, String>> pairs) {
    ScalaCollections.toJava(pairs).forEach(pair -> set(pair._1(), pair._2()));
    return this;
  }

  public SparkConf remove(String key) {
    values.remove(key);
    return this;
  }

  public SparkConf setMaster(String master) {
    return set(ApplicationSettings.MASTER.key(), master);
  }

  public SparkConf setAppName(String name) {
    return set(ApplicationSettings.NAME.key(), name);
  }

  public SparkConf setSparkHome(String home) {
    return set("spark.home", home);
  }

  public SparkConf setJars(Seq<String> jars) {
    return setJars(ScalaCollections.toJava(jars).toArray(String[]::new));
  }

  public SparkConf setJars(String[] jars) {
    return set(
        ApplicationSettings.JARS.key(),
        Arrays.stream(jars).filter(Objects::nonNull).collect(Collectors.joining(",")));
  }

  public SparkConf setExecutorEnv(String variable, String value) {
    return set(ENVIRONMENT + variable, value);
  }

  public SparkConf setExecutorEnv(Tuple2<String, String>[] variables) {
    for (Tuple2<String, String> variable : variables) {
      setExecutorEnv(variable._1(), variable._2());
    }
    return this;
  }

  public SparkConf setExecutorEnv(Seq<Tuple2<String, String>> variables) {
    ScalaCollections.toJavaMap(variables).forEach(this::setExecutorEnv);
    return this;
  }

  public Seq<Tuple2<String, String>> getExecutorEnv() {
    return ScalaCollections.list(List.of(getAllWithPrefix(ENVIRONMENT)));
  }

  /** Only {@link #getAvroSchema} reads the schemas. They do not change how a record is written. */
  public SparkConf registerAvroSchemas(Seq<Schema> schemas) {
    for (Schema schema : ScalaCollections.toJava(schemas)) {
      set(AVRO_SCHEMA + SchemaNormalization.parsingFingerprint64(schema), schema.toString());
    }
    return this;
  }

  public scala.collection.immutable.Map<Object, String> getAvroSchema() {
    Map<Object, String> schemas = new LinkedHashMap<>();
    for (Tuple2<String, String> schema : getAllWithPrefix(AVRO_SCHEMA)) {
      schemas.put(Long.valueOf(schema._1()), schema._2());
    }
    return ScalaCollections.map(schemas);
  }

  /** Also makes Kryo the serializer. */
  public SparkConf registerKryoClasses(Class<?>[] classes) {
    Set<String> names = new LinkedHashSet<>(new Settings(values).get(DataSettings.KRYO_CLASSES));
    for (Class<?> type : classes) {
      names.add(type.getName());
    }
    return set(DataSettings.KRYO_CLASSES.key(), String.join(",", names))
        .set(DataSettings.SERIALIZER.key(), KryoSerializer.class.getName());
  }

  @Override
  public Option<String> getOption(String key) {
    return Option.apply(values.get(key));
  }

  @Override
  public boolean contains(String key) {
    return values.containsKey(key);
  }

  @Override
  public Tuple2<String, String>[] getAll() {
    return getAllWithPrefix("");
  }

  /** The keys come without the prefix. */
  public Tuple2<String, String>[] getAllWithPrefix(String prefix) {
    return Unchecked.cast(
        getAllAsJavaMap().entrySet().stream()
            .filter(entry -> entry.getKey().startsWith(prefix))
            .map(entry -> new Tuple2<>(entry.getKey().substring(prefix.length()), entry.getValue()))
            .toArray(Tuple2<?, ?>[]::new));
  }

  /** The function is given each whole key. */
  public <K> Tuple2<K, String>[] getAllWithPrefix(String prefix, Function1<String, K> newKey) {
    return Unchecked.cast(
        Arrays.stream(getAllWithPrefix(prefix))
            .map(entry -> new Tuple2<>(newKey.apply(prefix + entry._1()), entry._2()))
            .toArray(Tuple2<?, ?>[]::new));
  }

  @Override
  public Map<String, String> getAllAsJavaMap() {
    return new TreeMap<>(values);
  }

  public String getAppId() {
    return get("spark.app.id");
  }

  /** A line for each setting, with secrets masked. */
  public String toDebugString() {
    return Redaction.apply(new Settings(values)).entrySet().stream()
        .map(Object::toString)
        .collect(Collectors.joining("\n"));
  }

  @Override
  public SparkConf clone() {
    SparkConf copy = new SparkConf(false);
    copy.values.putAll(values);
    return copy;
  }
}
