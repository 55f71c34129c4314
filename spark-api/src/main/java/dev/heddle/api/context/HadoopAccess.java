package dev.heddle.api.context;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.hadoop.HadoopSettings;
import dev.heddle.master.driver.Driver;
import dev.heddle.yarn.Drivers;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** The application's Hadoop configuration, which is loaded when it is first needed. Thread-safe. */
public final class HadoopAccess {
  private final Settings settings;
  private final Driver driver;
  private @Nullable Configuration configuration;
  private boolean changeable;
  private @Nullable Broadcast<HadoopSettings> unchanged;

  HadoopAccess(Settings settings, Driver driver) {
    this.settings = settings;
    this.driver = driver;
  }

  /** The one instance, for the program to change. */
  public synchronized Configuration handOut() {
    changeable = true;
    return configuration();
  }

  private synchronized Configuration configuration() {
    if (configuration == null) {
      configuration = Drivers.hadoopConfiguration(settings);
    }
    return configuration;
  }

  public JobConf newJob() {
    return new JobConf(configuration());
  }

  /** The configuration as it is now. */
  public synchronized Broadcast<HadoopSettings> snapshot() {
    if (unchanged == null || changeable) {
      unchanged = publish(newJob());
    }
    return unchanged;
  }

  public Broadcast<HadoopSettings> publish(JobConf job) {
    return driver.broadcast(new HadoopSettings(job));
  }
}
