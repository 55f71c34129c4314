package org.apache.spark.sql;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaRelease;
import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.language.Unchecked;
import java.io.Closeable;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;
import scala.Console$;
import scala.Function0;
import scala.Option;

/**
 * A way to start a context and to read text. It is serializable, since closures often capture it.
 */
public class SparkSession implements ScalaSerializable, Closeable {
  private static final long serialVersionUID = 1L;

  private static final ThreadLocal<@Nullable SparkSession> ACTIVE = new InheritableThreadLocal<>();
  private static volatile @Nullable SparkSession fallback;

  private final transient SparkContext context;
  private final transient Map<String, String> initialValues;
  private final transient RuntimeConfig conf;

  public SparkSession(SparkContext context) {
    this(context, Map.of());
  }

  private SparkSession(SparkContext context, Map<String, String> initialValues) {
    this.context = context;
    this.initialValues = initialValues;
    conf = new RuntimeConfig(context.conf().getAllAsJavaMap());
    conf.change(values -> values.putAll(initialValues));
  }

  public static Builder builder() {
    return new Builder();
  }

  public static Option<SparkSession> getActiveSession() {
    return usable(ACTIVE.get());
  }

  public static Option<SparkSession> getDefaultSession() {
    return usable(fallback);
  }

  /** Spark 3 still gives a session whose context was stopped directly. Spark 4 does not. */
  private static Option<SparkSession> usable(@Nullable SparkSession session) {
    boolean over = session != null && !ScalaRelease.IS_2_12 && session.context.isStopped();
    return Option.apply(over || TaskContext.get() != null ? null : session);
  }

  public static SparkSession active() {
    Option<SparkSession> session =
        getActiveSession().isDefined() ? getActiveSession() : getDefaultSession();
    if (session.isEmpty()) {
      throw Unchecked.rethrow(
          SparkException.internalError("No active or default Spark session found"));
    }
    return session.get();
  }

  public static void setActiveSession(SparkSession session) {
    ACTIVE.set(session);
  }

  public static void clearActiveSession() {
    ACTIVE.remove();
  }

  public static void setDefaultSession(SparkSession session) {
    fallback = session;
  }

  public static void clearDefaultSession() {
    fallback = null;
  }

  Settings settings() {
    return conf.settings();
  }

  public RuntimeConfig conf() {
    return conf;
  }

  /** It shares the context, and starts with the settings that this session started with. */
  public SparkSession newSession() {
    return new SparkSession(context, initialValues);
  }

  public SparkContext sparkContext() {
    return context;
  }

  public String version() {
    return context.version();
  }

  public DataFrameReader read() {
    return new DataFrameReader(this);
  }

  /** Prints how long the step took. */
  public <T> T time(Function0<T> step) {
    long start = System.nanoTime();
    T result = step.apply();
    Console$.MODULE$.println("Time taken: " + (System.nanoTime() - start) / 1_000_000 + " ms");
    return result;
  }

  public void stop() {
    context.stop();
  }

  @Override
  public void close() {
    stop();
  }

  /** Gathers settings. If a context is running already, only the session's reader sees them. */
  public static class Builder {
    private final SparkConf conf = new SparkConf(false);
    private @Nullable SparkContext given;

    public Builder appName(String name) {
      return config(ApplicationSettings.NAME.key(), name);
    }

    public Builder master(String master) {
      return config(ApplicationSettings.MASTER.key(), master);
    }

    public Builder config(String key, String value) {
      conf.set(key, value);
      return this;
    }

    public Builder config(String key, long value) {
      return config(key, String.valueOf(value));
    }

    public Builder config(String key, double value) {
      return config(key, String.valueOf(value));
    }

    public Builder config(String key, boolean value) {
      return config(key, String.valueOf(value));
    }

    public Builder config(Map<String, ?> values) {
      values.forEach((key, value) -> config(key, value.toString()));
      return this;
    }

    public Builder config(scala.collection.immutable.Map<String, Object> values) {
      return config(ScalaCollections.toJavaMap(values));
    }

    /** Only sets the setting, since a session has no tables. */
    public Builder enableHiveSupport() {
      return config("spark.sql.catalogImplementation", "hive");
    }

    public Builder classic() {
      return config("spark.api.mode", "classic");
    }

    public Builder config(SparkConf values) {
      return config(values.getAllAsJavaMap());
    }

    public Builder sparkContext(SparkContext context) {
      given = context;
      return this;
    }

    public SparkSession getOrCreate() {
      synchronized (SparkSession.class) {
        for (SparkSession known : Arrays.asList(ACTIVE.get(), fallback)) {
          if (known != null && !known.context.isStopped()) {
            known.conf.change(values -> values.putAll(conf.getAllAsJavaMap()));
            return known;
          }
        }
        return create();
      }
    }

    /** The new session becomes the active one and the default one, where no running session is. */
    public SparkSession create() {
      SparkConf complete = new SparkConf();
      conf.getAllAsJavaMap().forEach(complete::set);
      complete.setIfMissing(ApplicationSettings.NAME.key(), UUID.randomUUID().toString());
      SparkSession session =
          new SparkSession(
              given == null ? SparkContext.getOrCreate(complete) : given, conf.getAllAsJavaMap());
      if (isOver(fallback)) {
        setDefaultSession(session);
      }
      if (isOver(ACTIVE.get())) {
        setActiveSession(session);
      }
      return session;
    }

    private static boolean isOver(@Nullable SparkSession session) {
      return session == null || session.context.isStopped();
    }
  }
}
