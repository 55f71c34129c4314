package dev.heddle.master.yarn;

import dev.heddle.bootstrap.jvm.ContainerLimits;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.Settings;
import org.apache.hadoop.yarn.api.records.Resource;

/**
 * What one container asks of YARN, with memory in MiB.
 *
 * @param role "driver" or "executor", as in the names of the settings
 */
public record ContainerSize(String role, long heap, long overhead, int cores) {
  public static final long MINIMUM_OVERHEAD = 384;

  public static ContainerSize ofExecutor(Settings settings) {
    long heap = settings.get(ResourceSettings.EXECUTOR_MEMORY);
    return new ContainerSize(
        "executor",
        heap,
        overhead(
            settings,
            heap,
            ResourceSettings.EXECUTOR_OVERHEAD,
            ResourceSettings.EXECUTOR_OVERHEAD_FACTOR,
            ResourceSettings.EXECUTOR_LEAST_OVERHEAD),
        settings.get(ResourceSettings.EXECUTOR_CORES));
  }

  public static ContainerSize ofDriver(Settings settings) {
    long heap = settings.get(ResourceSettings.DRIVER_MEMORY);
    return new ContainerSize(
        "driver",
        heap,
        overhead(
            settings,
            heap,
            ResourceSettings.DRIVER_OVERHEAD,
            ResourceSettings.DRIVER_OVERHEAD_FACTOR,
            ResourceSettings.DRIVER_LEAST_OVERHEAD),
        settings.get(ResourceSettings.DRIVER_CORES));
  }

  private static long overhead(
      Settings settings,
      long heap,
      Setting<Long> given,
      Setting<Double> factor,
      Setting<Long> least) {
    return settings
        .find(given)
        .orElse(Math.max(settings.get(least), (long) (heap * settings.get(factor))));
  }

  public long memory() {
    return heap + overhead;
  }

  ContainerLimits limits() {
    return new ContainerLimits(memory(), heap, cores);
  }

  public Resource resource() {
    return Resource.newInstance(memory(), cores);
  }

  /** Refuses a container that YARN would never grant. */
  public void requireWithin(Resource maximum) {
    if (memory() > maximum.getMemorySize()) {
      throw new InvalidSettingException(
          ("Each %s needs %d MiB (%d heap + %d overhead), but YARN grants at most %d MiB. Lower"
                  + " --%1$s-memory (spark.%1$s.memory) or raise"
                  + " yarn.scheduler.maximum-allocation-mb.")
              .formatted(role, memory(), heap, overhead, maximum.getMemorySize()));
    }
    if (cores > maximum.getVirtualCores()) {
      throw new InvalidSettingException(
          ("Each %s needs %d cores, but YARN grants at most %d. Lower --%1$s-cores"
                  + " (spark.%1$s.cores) or raise yarn.scheduler.maximum-allocation-vcores.")
              .formatted(role, cores, maximum.getVirtualCores()));
    }
  }

  @Override
  public String toString() {
    return "%d MiB (%d heap + %d overhead), %d vcores".formatted(memory(), heap, overhead, cores);
  }
}
