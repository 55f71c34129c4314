package dev.heddle.master.monitoring.web;

import static dev.heddle.master.monitoring.text.Json.object;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.Redaction;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.master.events.Event;
import dev.heddle.master.monitoring.console.Explanations;
import dev.heddle.master.monitoring.state.ApplicationState;
import dev.heddle.master.monitoring.state.Caches;
import dev.heddle.master.monitoring.state.ExecutorState;
import dev.heddle.master.monitoring.state.JobState;
import dev.heddle.master.monitoring.state.Slot;
import dev.heddle.master.monitoring.state.StageState;
import dev.heddle.master.monitoring.state.Totals;
import dev.heddle.master.monitoring.text.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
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
    Object copy;
    synchronized (state) {
      copy = new Snapshot(state).application();
    }
    return Json.text(copy);
  }

  private Object application() {
    Settings settings = state.settings;
    boolean local = settings.get(ApplicationSettings.MASTER) instanceof Master.Local;
    return object(
        "id",
        state.id,
        "name",
        settings.find(ApplicationSettings.NAME).orElse(""),
        "mode",
        local ? "local" : "YARN, " + settings.get(ApplicationSettings.DEPLOY_MODE) + " mode",
        "startedAt",
        state.start,
        "now",
        now - state.start,
        "ended",
        state.end != 0,
        "jobCount",
        state.jobCount,
        "failedJobCount",
        state.failedJobCount,
        "stageCount",
        state.stageCount,
        "slots",
        state.executors.liveSlots(),
        "utilization",
        state.utilization(now),
        "heapLimit",
        local
            ? Runtime.getRuntime().maxMemory()
            : settings.get(ResourceSettings.EXECUTOR_MEMORY) << 20,
        "totals",
        totals(state.totals),
        "findings",
        each(
            state.findings(now),
            finding ->
                object(
                    "title",
                    finding.title(),
                    "detail",
                    finding.detail(),
                    "remedy",
                    finding.remedy())),
        "jobs",
        Stream.concat(state.endedJobs.stream(), state.runningJobs.values().stream())
            .map(this::job)
            .toList(),
        "stages",
        Stream.concat(state.endedStages.stream(), state.runningStages.values().stream())
            .map(this::stage)
            .toList(),
        "plans",
        plans(),
        "executors",
        each(state.executors.all(), this::executor),
        "cached",
        each(state.caches.all(), Snapshot::cached),
        "settings",
        Redaction.apply(settings));
  }

  private Object job(JobState job) {
    return object(
        "id",
        job.id,
        "description",
        job.description,
        "start",
        time(job.start),
        "end",
        time(job.end),
        "failure",
        job.failure,
        "explanation",
        Explanations.failure(state, job).orElse(null),
        "stageIds",
        each(job.stages, Event.Stage::id));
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
            object(
                "id",
                stage.id(),
                "callSite",
                stage.callSite(),
                "tasks",
                stage.taskCount(),
                "parentIds",
                stage.parentIds(),
                "datasets",
                each(
                    stage.datasets(),
                    dataset ->
                        object(
                            "callSite",
                            dataset.callSite().toString(),
                            "cached",
                            dataset.level() != null))));
  }

  private Object stage(StageState run) {
    return object(
        "id",
        run.stage.id(),
        "attempt",
        run.stage.attempt(),
        "tasks",
        run.stage.taskCount(),
        "start",
        time(run.start),
        "end",
        time(run.end),
        "failure",
        run.failure,
        "totals",
        totals(run.totals),
        "taskFailure",
        run.firstFailure()
            .map(first -> "Partition " + first.task().partition() + ": " + first.trace())
            .orElse(null),
        "quantiles",
        Arrays.stream(QUANTILES)
            .map(fraction -> run.taskMicros.quantile(fraction) / 1000.0)
            .toArray());
  }

  private Object executor(ExecutorState executor) {
    return object(
        "id",
        executor.id,
        "host",
        executor.host,
        "added",
        time(executor.added),
        "removed",
        time(executor.removed),
        "failure",
        executor.failure,
        "logs",
        executor.launch == null ? null : executor.launch.logAddress(),
        "heap",
        executor.heapBytes,
        "peakHeap",
        executor.peakHeapBytes,
        "totals",
        totals(executor.totals),
        "slots",
        each(executor.slots, this::spans));
  }

  /** Each is start, end, stage, partition, tasks, busy microseconds and 1 failed or 2 running. */
  private Object spans(Slot slot) {
    List<long[]> spans = new ArrayList<>();
    for (Slot.Span span : slot.spans) {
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
    Event.Dataset dataset = cached.dataset();
    BitSet partitions = new BitSet();
    Map<String, Long> bytes = new TreeMap<>();
    cached
        .shares()
        .forEach(
            (executor, share) -> {
              partitions.or(share.partitions);
              bytes.put(executor, share.bytes);
            });
    return object(
        "id",
        dataset.id(),
        "name",
        Objects.requireNonNullElse(dataset.name(), dataset.kind()),
        "callSite",
        dataset.callSite().toString(),
        "level",
        Objects.requireNonNull(dataset.level()).description(),
        "partitions",
        dataset.partitions(),
        "cachedPartitions",
        partitions.cardinality(),
        "bytes",
        bytes);
  }

  private static Object totals(Totals totals) {
    return object(
        "succeeded",
        totals.succeeded,
        "failed",
        totals.failed,
        "running",
        totals.running,
        "run",
        totals.runNanos / 1_000_000,
        "gc",
        totals.gcMillis,
        "input",
        totals.inputBytes,
        "output",
        totals.outputBytes,
        "shuffleRead",
        totals.shuffleReadBytes,
        "shuffleWrite",
        totals.shuffleWriteBytes,
        "spilled",
        totals.spilledBytes);
  }

  private @Nullable Long time(long epochMillis) {
    return epochMillis == 0 ? null : epochMillis - state.start;
  }

  private static <T> List<Object> each(Collection<T> items, Function<T, Object> describe) {
    return items.stream().map(describe).toList();
  }
}
