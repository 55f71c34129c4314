package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.COUNT;
import static dev.heddle.bootstrap.settings.SettingType.HEAP;
import static dev.heddle.bootstrap.settings.SettingType.MEBIBYTES;
import static dev.heddle.bootstrap.settings.SettingType.NUMBER;
import static dev.heddle.bootstrap.settings.SettingType.POSITIVE;

/** How many containers, and how large. */
public final class ResourceSettings {
  public static final Setting<Integer> EXECUTOR_INSTANCES =
      new Setting<>(
          "spark.executor.instances",
          COUNT,
          "1",
          "Executors to ask YARN for; 0 only under dynamic allocation.");
  public static final Setting<Integer> EXECUTOR_CORES =
      new Setting<>("spark.executor.cores", POSITIVE, "1", "Virtual cores of each executor.");
  public static final Setting<Integer> TASK_CPUS =
      new Setting<>("spark.task.cpus", POSITIVE, "1", "Cores that one task occupies.");
  public static final Setting<Long> EXECUTOR_MEMORY =
      new Setting<>("spark.executor.memory", HEAP, "1g", "Heap of each executor.");
  public static final Setting<Long> EXECUTOR_OVERHEAD =
      new Setting<>(
          "spark.executor.memoryOverhead",
          MEBIBYTES,
          null,
          "Container memory beyond an executor's heap. Unset, the factor decides.");
  public static final Setting<Double> EXECUTOR_OVERHEAD_FACTOR =
      new Setting<>(
          "spark.executor.memoryOverheadFactor",
          NUMBER,
          "0.1",
          "An executor's overhead as a share of its heap.");
  public static final Setting<Long> EXECUTOR_LEAST_OVERHEAD =
      new Setting<>(
          "spark.executor.minMemoryOverhead",
          MEBIBYTES,
          "384m",
          "The least overhead that the factor gives an executor.");
  public static final Setting<Integer> DRIVER_CORES =
      new Setting<>(
          "spark.driver.cores", POSITIVE, "1", "Virtual cores of the driver in cluster mode.");
  public static final Setting<Long> DRIVER_MEMORY =
      new Setting<>(
          "spark.driver.memory", HEAP, "1g", "Heap of the driver. Too late to set in code.");
  public static final Setting<Long> DRIVER_OVERHEAD =
      new Setting<>(
          "spark.driver.memoryOverhead",
          MEBIBYTES,
          null,
          "Container memory beyond the driver's heap in cluster mode. Unset, the factor decides.");
  public static final Setting<Double> DRIVER_OVERHEAD_FACTOR =
      new Setting<>(
          "spark.driver.memoryOverheadFactor",
          NUMBER,
          "0.1",
          "The driver's overhead as a share of its heap.");
  public static final Setting<Long> DRIVER_LEAST_OVERHEAD =
      new Setting<>(
          "spark.driver.minMemoryOverhead",
          MEBIBYTES,
          "384m",
          "The least overhead that the factor gives the driver.");

  private ResourceSettings() {}
}
