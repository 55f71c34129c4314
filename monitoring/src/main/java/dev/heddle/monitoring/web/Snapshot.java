package dev.heddle.monitoring.web;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.Redaction;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.events.Event;
import dev.heddle.monitoring.console.Explanations;
import dev.heddle.monitoring.json.Json;
import dev.heddle.monitoring.state.ApplicationState;
import dev.heddle.monitoring.state.Caches;
import dev.heddle.monitoring.state.ExecutorState;
import dev.heddle.monitoring.state.JobState;
import dev.heddle.monitoring.state.QueryState;
import dev.heddle.monitoring.state.StageState;
import dev.heddle.monitoring.state.Status;
import dev.heddle.monitoring.state.StreamRow;
import dev.heddle.monitoring.state.Totals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the page shows, as JSON. Times are milliseconds since the application's start. */
public final class Snapshot {
  private static final double[] QUANTILES = {0, 0.25, 0.5, 0.75, 0.95, 1};

  private final ApplicationState state;
  private final long now;

  private Snapshot(ApplicationState state) {
    this.state = state;
    this.now = state.end == 0 ? System.currentTimeMillis() : state.end;
  }

  public static String of(ApplicationState state) {
    Json copy;
    synchronized (state) {
      copy = new Snapshot(state).application();
    }
    return copy.text();
  }

  private Json application() {
    Settings settings = state.settings;
    boolean local = settings.get(ApplicationSettings.MASTER) instanceof Master.Local;
    return new Json()
        .with("id", state.id)
        .with("name", settings.find(ApplicationSettings.NAME).orElse(""))
        .with(
            "mode",
            local ? "local" : "YARN, " + settings.get(ApplicationSettings.DEPLOY_MODE) + " mode")
        .with("startedAt", state.start)
        .with("now", now - state.start)
        .with("ended", state.end != 0)
        .with("status", word(state.end == 0 ? Status.RUNNING : state.fate))
        .with("failure", state.failure)
        .with("wait", state.end == 0 ? state.wait : null)
        .with("jobCount", state.jobCount)
        .with("failedJobCount", state.failedJobCount)
        .with("cancelledJobCount", state.cancelledJobCount)
        .with("queryCount", state.queries.count())
        .with("queries", each(state.queries.all(), this::query))
        .with("stageCount", state.stageCount)
        .with("slots", state.executors.liveSlots())
        .with("utilization", state.utilization(now))
        .with(
            "heapLimit",
            local
                ? Runtime.getRuntime().maxMemory()
                : settings.get(ResourceSettings.EXECUTOR_MEMORY) << 20)
        .with("totals", totals(state.totals))
        .with(
            "findings",
            each(
                state.findings(now),
                finding ->
                    new Json()
                        .with("title", finding.title())
                        .with("detail", finding.detail())
                        .with("remedy", finding.remedy())))
        .with(
            "jobs",
            Stream.concat(state.endedJobs.stream(), state.runningJobs.values().stream())
                .map(this::job)
                .toList())
        .with(
            "stages",
            Stream.concat(state.endedStages.stream(), state.runningStages.values().stream())
                .map(this::stage)
                .toList())
        .with("plans", plans())
        .with("executors", each(state.executors.all(), this::executor))
        .with("cached", each(state.caches.all(), Snapshot::cached))
        .with("settings", Redaction.apply(settings));
  }

  private Object query(QueryState query) {
    return new Json()
        .with("id", query.id)
        .with("description", Redaction.addresses(query.description))
        .with("start", time(query.start))
        .with("end", time(query.end))
        .with("status", word(Status.of(query.end, query.failure)))
        .with("failure", query.failure)
        .with("jobCount", query.jobCount)
        .with("jobIds", List.copyOf(query.jobIds))
        .with("plan", query.plan == null ? null : Redaction.addresses(query.plan));
  }

  private Object job(JobState job) {
    return new Json()
        .with("id", job.id)
        .with("description", job.description)
        .with("group", job.group)
        .with("queryId", job.queryId)
        .with("start", time(job.start))
        .with("end", time(job.end))
        .with("status", word(job.status()))
        .with("failure", job.failure)
        .with("explanation", Explanations.failure(state, job).orElse(null))
        .with("stageIds", each(job.stages, Event.Stage::id));
  }

  /** What each stage is, whether or not it has run. Jobs share stages, so they name them by id. */
  private Object plans() {
    Map<Integer, Event.Stage> plans = new TreeMap<>();
    Stream.concat(state.endedJobs.stream(), state.runningJobs.values().stream())
        .flatMap(job -> job.stages.stream())
        .forEach(stage -> plans.put(stage.id(), stage));
    Stream.concat(state.endedStages.stream(), state.runningStages.values().stream())
        .forEach(run -> plans.putIfAbsent(run.stage.id(), run.stage));
    return each(
        plans.values(),
        stage ->
            new Json()
                .with("id", stage.id())
                .with("callSite", stage.callSite())
                .with("tasks", stage.taskCount())
                .with("parentIds", stage.parentIds())
                .with(
                    "datasets",
                    each(
                        stage.datasets(),
                        dataset ->
                            new Json()
                                .with("callSite", dataset.callSite().toString())
                                .with("cached", dataset.level() != null))));
  }

  private Object stage(StageState run) {
    return new Json()
        .with("id", run.stage.id())
        .with("attempt", run.stage.attempt())
        .with("tasks", run.stage.taskCount())
        .with("start", time(run.start))
        .with("end", time(run.end))
        .with("status", word(Status.of(run.end, run.failure)))
        .with("failure", run.failure)
        .with("totals", totals(run.totals))
        .with(
            "taskFailure",
            run.firstFailure()
                .map(first -> "Partition " + first.task().partition() + ": " + first.trace())
                .orElse(null))
        .with(
            "quantiles",
            Arrays.stream(QUANTILES)
                .map(fraction -> run.taskMicros.quantile(fraction) / 1000.0)
                .toArray());
  }

  private Object executor(ExecutorState executor) {
    return new Json()
        .with("id", executor.id)
        .with("host", executor.host)
        .with("added", time(executor.added))
        .with("removed", time(executor.removed))
        .with("failure", executor.failure)
        .with("logs", executor.launch == null ? null : executor.launch.logAddress())
        .with("heap", executor.heapBytes)
        .with("peakHeap", executor.peakHeapBytes)
        .with("totals", totals(executor.totals))
        .with("slots", each(executor.slots, this::spans));
  }

  /**
   * Each span is start, end, stage, partition, tasks, busy microseconds, and a flag: 1 if failed, 2
   * if running.
   */
  private Object spans(StreamRow slot) {
    List<long[]> spans = new ArrayList<>();
    for (StreamRow.Span span : slot.spans) {
      spans.add(
          new long[] {
            span.start - state.start,
            span.end - state.start,
            span.stageId,
            span.partition,
            span.tasks,
            span.busyNanos / 1000,
            span.failed ? 1 : 0
          });
    }
    Event.Task task = slot.running;
    if (task != null) {
      spans.add(
          new long[] {
            task.launchTime() - state.start,
            now - state.start,
            task.stageId(),
            task.partition(),
            1,
            (now - task.launchTime()) * 1000,
            2
          });
    }
    return spans;
  }

  private static Object cached(Caches.Cached cached) {
    Event.Dataset dataset = cached.dataset;
    BitSet partitions = new BitSet();
    long bytes = 0;
    for (Map<Integer, Long> share : cached.shares.values()) {
      for (Map.Entry<Integer, Long> partition : share.entrySet()) {
        partitions.set(partition.getKey());
        bytes += partition.getValue();
      }
    }
    return new Json()
        .with("id", dataset.id())
        .with("name", Objects.requireNonNullElse(dataset.name(), dataset.kind()))
        .with("callSite", dataset.callSite().toString())
        .with("level", Objects.requireNonNull(dataset.level()).description())
        .with("partitions", dataset.partitions())
        .with("cachedPartitions", partitions.cardinality())
        .with("executors", cached.shares.size())
        .with("evictions", cached.evictions)
        .with("bytes", bytes);
  }

  private static Object totals(Totals totals) {
    return new Json()
        .with("succeeded", totals.succeeded)
        .with("failed", totals.failed)
        .with("cancelled", totals.cancelled)
        .with("running", totals.running)
        .with("run", totals.runNanos / 1_000_000)
        .with("gc", totals.gcMillis)
        .with("input", totals.inputBytes)
        .with("output", totals.outputBytes)
        .with("shuffleRead", totals.shuffleReadBytes)
        .with("shuffleWrite", totals.shuffleWriteBytes)
        .with("spilled", totals.spilledBytes);
  }

  private static String word(Enum<?> status) {
    return status.name().toLowerCase(Locale.ROOT);
  }

  private @Nullable Long time(long epochMillis) {
    return epochMillis == 0 ? null : epochMillis - state.start;
  }

  private static <T> List<Object> each(Collection<T> items, Function<T, Object> describe) {
    return items.stream().map(describe).toList();
  }
}
