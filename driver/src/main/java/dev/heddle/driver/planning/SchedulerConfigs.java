package dev.heddle.driver.planning;

import dev.heddle.bootstrap.settings.DynamicAllocationSettings;
import dev.heddle.bootstrap.settings.ExclusionSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.scheduler.model.SchedulerConfig;
import dev.heddle.scheduler.model.SchedulerConfig.DynamicAllocation;
import dev.heddle.scheduler.model.SchedulerConfig.Exclusion;
import dev.heddle.scheduler.model.SchedulerConfig.Limits;
import dev.heddle.scheduler.model.SchedulerConfig.LocalityWaits;
import dev.heddle.scheduler.model.SchedulerConfig.Pool;
import dev.heddle.scheduler.model.SchedulerConfig.Speculation;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads the scheduler's configuration from the settings, and refuses what cannot work. */
public final class SchedulerConfigs {
  /** The wait at a locality level that has no setting, when another level has one. */
  private static final Duration USUAL_LOCALITY_WAIT = Duration.ofSeconds(3);

  /** Fifty years: much longer times would overflow when added to the clock. */
  private static final long FOREVER = TimeUnit.DAYS.toNanos(50 * 365);

  private final Settings settings;
  private final @Nullable Map<String, Pool> fairPools;

  public SchedulerConfigs(
      Settings settings, ClassLoader loader, Supplier<Configuration> configuration) {
    this.settings = settings;
    this.fairPools =
        settings.get(SchedulerSettings.MODE).equals("FAIR")
            ? FairPools.read(settings, loader, configuration)
            : null;
  }

  /** The configuration for local mode, whose one executor is never lost, replaced or avoided. */
  public SchedulerConfig local(Master.Local master) {
    return new SchedulerConfig(
        1,
        slots(master.threads(), "spark.master"),
        master.maxAttempts(),
        settings.get(SchedulerSettings.STAGE_CONSECUTIVE_ATTEMPTS),
        maxStageAttempts(),
        maxResultBytes(),
        provisionalBytes(),
        FOREVER,
        FOREVER,
        FOREVER,
        null,
        fairPools,
        null,
        null,
        null);
  }

  public SchedulerConfig distributed() {
    long heartbeat = nanos(SchedulerSettings.HEARTBEAT_INTERVAL);
    long timeout = nanos(SchedulerSettings.NETWORK_TIMEOUT);
    if (heartbeat < TimeUnit.MILLISECONDS.toNanos(1) || heartbeat >= timeout) {
      throw new InvalidSettingException(
          "spark.executor.heartbeatInterval must be at least 1ms, and less than"
              + " spark.network.timeout.");
    }
    DynamicAllocation dynamic = dynamicAllocation();
    return new SchedulerConfig(
        dynamic == null ? settings.get(ResourceSettings.EXECUTOR_INSTANCES) : initial(dynamic),
        slots(settings.get(ResourceSettings.EXECUTOR_CORES), "spark.executor.cores"),
        settings.get(SchedulerSettings.TASK_MAX_FAILURES),
        settings.get(SchedulerSettings.STAGE_CONSECUTIVE_ATTEMPTS),
        maxStageAttempts(),
        maxResultBytes(),
        provisionalBytes(),
        timeout,
        nanos(SchedulerSettings.REGISTRATION_TIMEOUT),
        barrierPatience(),
        localityWaits(),
        fairPools,
        speculation(),
        exclusion(),
        dynamic);
  }

  private int slots(int cores, String source) {
    int taskCpus = settings.get(ResourceSettings.TASK_CPUS);
    if (cores < taskCpus) {
      throw new InvalidSettingException(
          "spark.task.cpus is %d, but %s gives an executor %d: no task could run."
              .formatted(taskCpus, source, cores));
    }
    return cores / taskCpus;
  }

  private int maxStageAttempts() {
    return Math.max(
        settings.get(SchedulerSettings.STAGE_CONSECUTIVE_ATTEMPTS),
        settings.find(SchedulerSettings.STAGE_MAX_ATTEMPTS).orElse(Integer.MAX_VALUE));
  }

  private long barrierPatience() {
    int checks = settings.get(SchedulerSettings.BARRIER_CHECKS);
    return Math.min(FOREVER / checks, nanos(SchedulerSettings.BARRIER_CHECK_INTERVAL)) * checks;
  }

  private long maxResultBytes() {
    long limit = settings.get(SchedulerSettings.MAX_RESULT_SIZE);
    return limit == 0 ? Long.MAX_VALUE : limit;
  }

  private static long provisionalBytes() {
    return Runtime.getRuntime().maxMemory() / 8;
  }

  private @Nullable LocalityWaits localityWaits() {
    if (!settings.contains(SchedulerSettings.LOCALITY_WAIT)
        && !settings.contains(SchedulerSettings.LOCALITY_WAIT_PROCESS)
        && !settings.contains(SchedulerSettings.LOCALITY_WAIT_NODE)
        && !settings.contains(SchedulerSettings.LOCALITY_WAIT_RACK)) {
      return null;
    }
    Duration usual = settings.find(SchedulerSettings.LOCALITY_WAIT).orElse(USUAL_LOCALITY_WAIT);
    return new LocalityWaits(
        nanos(settings.find(SchedulerSettings.LOCALITY_WAIT_PROCESS).orElse(usual)),
        nanos(settings.find(SchedulerSettings.LOCALITY_WAIT_NODE).orElse(usual)),
        nanos(settings.find(SchedulerSettings.LOCALITY_WAIT_RACK).orElse(usual)));
  }

  private @Nullable Speculation speculation() {
    if (!settings.get(SchedulerSettings.SPECULATION)) {
      return null;
    }
    return new Speculation(
        Math.max(TimeUnit.MILLISECONDS.toNanos(1), nanos(SchedulerSettings.SPECULATION_INTERVAL)),
        settings.get(SchedulerSettings.SPECULATION_QUANTILE),
        settings.get(SchedulerSettings.SPECULATION_MULTIPLIER),
        nanos(SchedulerSettings.SPECULATION_MIN_RUNTIME),
        nanos(SchedulerSettings.SPECULATION_THRESHOLD, FOREVER));
  }

  private @Nullable Exclusion exclusion() {
    if (!settings.get(ExclusionSettings.ENABLED)) {
      return null;
    }
    return new Exclusion(
        limits(ExclusionSettings.TASK_PER_EXECUTOR, ExclusionSettings.TASK_PER_NODE),
        limits(ExclusionSettings.STAGE_PER_EXECUTOR, ExclusionSettings.STAGE_PER_NODE),
        limits(ExclusionSettings.APPLICATION_PER_EXECUTOR, ExclusionSettings.APPLICATION_PER_NODE),
        nanos(ExclusionSettings.TIMEOUT));
  }

  private Limits limits(Setting<Integer> perExecutor, Setting<Integer> perHost) {
    return new Limits(settings.get(perExecutor), settings.get(perHost));
  }

  private @Nullable DynamicAllocation dynamicAllocation() {
    if (!settings.get(DynamicAllocationSettings.ENABLED)) {
      return null;
    }
    double ratio = settings.get(DynamicAllocationSettings.RATIO);
    if (ratio == 0) {
      throw new InvalidSettingException(
          DynamicAllocationSettings.RATIO.key() + " must be above 0, or no task would ever run.");
    }
    long backlogTimeout = nanos(DynamicAllocationSettings.BACKLOG_TIMEOUT);
    return new DynamicAllocation(
        settings.get(DynamicAllocationSettings.MIN_EXECUTORS),
        settings.find(DynamicAllocationSettings.MAX_EXECUTORS).orElse(Integer.MAX_VALUE),
        ratio,
        backlogTimeout,
        nanos(DynamicAllocationSettings.SUSTAINED_BACKLOG_TIMEOUT, backlogTimeout),
        nanos(DynamicAllocationSettings.IDLE_TIMEOUT),
        nanos(DynamicAllocationSettings.CACHED_IDLE_TIMEOUT, FOREVER),
        nanos(DynamicAllocationSettings.SHUFFLE_IDLE_TIMEOUT, FOREVER));
  }

  private int initial(DynamicAllocation dynamic) {
    int initial =
        Math.max(dynamic.minExecutors(), settings.get(DynamicAllocationSettings.INITIAL_EXECUTORS));
    if (settings.contains(ResourceSettings.EXECUTOR_INSTANCES)) {
      initial = Math.max(initial, settings.get(ResourceSettings.EXECUTOR_INSTANCES));
    }
    if (initial > dynamic.maxExecutors()) {
      throw new InvalidSettingException(
          "%s is %d, but minExecutors, initialExecutors or spark.executor.instances asks for %d."
              .formatted(
                  DynamicAllocationSettings.MAX_EXECUTORS.key(), dynamic.maxExecutors(), initial));
    }
    return initial;
  }

  private long nanos(Setting<Duration> setting) {
    return nanos(settings.get(setting));
  }

  private long nanos(Setting<Duration> setting, long unset) {
    return settings.find(setting).map(SchedulerConfigs::nanos).orElse(unset);
  }

  private static long nanos(Duration duration) {
    return Math.min(FOREVER, TimeUnit.NANOSECONDS.convert(duration));
  }
}
