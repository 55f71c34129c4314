package org.apache.spark.sql;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.SettingChecks;
import dev.heddle.bootstrap.settings.Settings;
import java.io.Closeable;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/**
 * A way to start a context and to read text. It is serializable, since closures often capture it.
 */
public class SparkSession implements Serializable, Closeable {
  private static final long serialVersionUID = 1L;

  private static @Nullable SparkSession latest;

  private final transient SparkContext context;
  private transient volatile Settings settings;

  private SparkSession(SparkContext context) {
    this.context = context;
    this.settings = context.application().settings();
  }

  public static Builder builder() {
    return new Builder();
  }

  private static synchronized SparkSession of(SparkContext context, Map<String, String> changes) {
    if (latest == null || latest.context != context) {
      latest = new SparkSession(context);
    }
    Map<String, String> values = new HashMap<>(latest.settings.asMap());
    values.putAll(changes);
    Settings changed = new Settings(values);
    SettingChecks.requireValid(changed, Map.of());
    latest.settings = changed;
    return latest;
  }

  Settings settings() {
    return settings;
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

    public Builder config(SparkConf values) {
      return config(values.getAllAsJavaMap());
    }

    public Builder sparkContext(SparkContext context) {
      given = context;
      return this;
    }

    public SparkSession getOrCreate() {
      SparkConf complete = new SparkConf();
      conf.getAllAsJavaMap().forEach(complete::set);
      complete.setIfMissing(ApplicationSettings.NAME.key(), UUID.randomUUID().toString());
      return of(given == null ? SparkContext.getOrCreate(complete) : given, conf.getAllAsJavaMap());
    }
  }
}
