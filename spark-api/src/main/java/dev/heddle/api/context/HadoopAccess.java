package dev.heddle.api.context;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.hadoop.HadoopSettings;
import dev.heddle.dataflow.hadoop.InputSetup;
import dev.heddle.driver.Driver;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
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

  /** The shared instance, which the program may change from now on. */
  public synchronized Configuration handOut() {
    changeable = true;
    return configuration();
  }

  private synchronized Configuration configuration() {
    if (configuration == null) {
      configuration = ApplicationInternals.hadoopConfiguration(settings);
    }
    return configuration;
  }

  /** The settings, plus the program's changes to Hadoop's, such as a store's keys. */
  synchronized Settings currentSettings() {
    if (!changeable) {
      return settings;
    }
    Map<String, String> all = new HashMap<>(settings.asMap());
    configuration().forEach(entry -> all.put("spark.hadoop." + entry.getKey(), entry.getValue()));
    return new Settings(all);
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

  /** For an input that reads with the application's configuration, and adds nothing to it. */
  public InputSetup sharedSetup() {
    return setup(this::newJob, job -> snapshot());
  }

  /** For an input with a configuration of its own. Each call of the supplier gives a new copy. */
  public InputSetup ownSetup(Supplier<JobConf> current) {
    return setup(current, job -> publish(job.get()));
  }

  /**
   * As on Spark, an input's files are listed with the configuration as it is at the listing. Local
   * tasks see that version too, but executors see the configuration as it was when the input was
   * made.
   */
  private InputSetup setup(
      Supplier<JobConf> current, Function<Supplier<JobConf>, Broadcast<HadoopSettings>> freeze) {
    if (settings.get(ApplicationSettings.MASTER) instanceof Master.Local) {
      return new InputSetup(settings, current, listed -> freeze.apply(() -> listed));
    }
    Broadcast<HadoopSettings> early = freeze.apply(current);
    return new InputSetup(settings, current, listed -> early);
  }

  public Broadcast<HadoopSettings> publish(JobConf job) {
    return driver.broadcast(new HadoopSettings(job));
  }
}
