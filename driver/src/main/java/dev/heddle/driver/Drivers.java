package dev.heddle.driver;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.task.Codecs;
import dev.heddle.driver.planning.SchedulerConfigs;
import dev.heddle.scheduler.model.SchedulerConfig;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** Sizes and starts a driver for each kind of deployment. */
public final class Drivers {
  private Drivers() {}

  /** Runs tasks on threads of this JVM, as many as {@code spark.master} says. */
  public static Driver local(
      Settings settings, ClassLoader loader, Supplier<Configuration> configuration) {
    Master.Local master = (Master.Local) settings.get(ApplicationSettings.MASTER);
    SchedulerConfig config = new SchedulerConfigs(settings, loader, configuration).local(master);
    Codecs codecs = Codecs.of(settings, loader);
    Deployment deployment =
        new LocalDeployment(settings, config.slotsPerExecutor(), loader, codecs);
    return new Driver(
            settings, codecs, configuration, deployment, null, Parallelism.local(master.threads()))
        .start(config, master.threads(), loader);
  }

  /** Runs tasks on the allocator's executors. Jobs may be submitted before any has registered. */
  public static Driver distributed(
      Settings settings,
      ClassLoader loader,
      Supplier<Configuration> configuration,
      ExecutorAllocator allocator) {
    SchedulerConfig config = new SchedulerConfigs(settings, loader, configuration).distributed();
    Deployment deployment = new RemoteDeployment(settings, allocator, config.executors());
    int executorCores = settings.get(ResourceSettings.EXECUTOR_CORES);
    // Spark asks for two executors unless told otherwise, and partitions follow from their cores.
    boolean told =
        config.dynamicAllocation() != null
            || settings.contains(ResourceSettings.EXECUTOR_INSTANCES);
    Parallelism parallelism =
        Parallelism.onCluster(
            told ? config.executors() : 2, executorCores, config.dynamicAllocation());
    Codecs codecs = Codecs.of(settings, loader);
    return new Driver(settings, codecs, configuration, deployment, allocator, parallelism)
        .start(config, executorCores, loader);
  }
}
