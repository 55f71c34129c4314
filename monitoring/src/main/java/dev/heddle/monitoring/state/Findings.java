package dev.heddle.monitoring.state;

import static dev.heddle.driver.text.Quantities.bytes;
import static dev.heddle.driver.text.Quantities.count;
import static dev.heddle.driver.text.Quantities.number;
import static dev.heddle.driver.text.Quantities.time;

import dev.heddle.bootstrap.settings.DynamicAllocationSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.text.Terminal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Looks at each stage for time that the program could have saved. */
public final class Findings {
  /** Shorter delays may be only the JVM warming up. */
  private static final long NOTICEABLE_MILLIS = 3000;

  private static final long WORTH_CACHING_MILLIS = 1000;
  private static final long IDLE_MILLIS = 60_000;
  private static final double IDLE_UTILIZATION = 0.25;
  private static final int SKEW_FACTOR = 3;

  /** A running task that takes this many times the median is shown sooner than other stragglers. */
  private static final int GLARING_FACTOR = 20;

  private static final long GLARING_MILLIS = 1000;
  private static final int KEPT = 20;
  private static final int REMEMBERED_DATASETS = 10_000;

  /** The costliest finding for each title and call site, so that a loop is reported once. */
  private final Map<String, Finding> found = new HashMap<>();

  /** The stage that first computed each dataset that is not cached. */
  private final Map<Integer, Integer> computedBy = new LinkedHashMap<>();

  /** The findings of the ended stages, and what the running stages show so far. */
  List<Finding> including(Collection<StageState> running, List<Event.Task> tasks, long now) {
    List<Finding> all = new ArrayList<>(found.values());
    for (StageState stage : running) {
      spilling(stage, now).ifPresent(all::add);
      straggler(stage, tasks, now).ifPresent(all::add);
    }
    return costliestFirst(all);
  }

  private static List<Finding> costliestFirst(Collection<Finding> findings) {
    List<Finding> all = new ArrayList<>(findings);
    if (all.size() > 1) {
      all.sort(Comparator.comparingLong(Finding::costMillis).reversed());
    }
    return all;
  }

  /** Keeps the findings of a stage that failed or was cancelled, since they may explain why. */
  void examineUnfinished(StageState stage, List<Event.Task> tasks) {
    String site = stage.stage.callSite();
    spilling(stage, stage.end).ifPresent(finding -> report(site, finding));
    straggler(stage, tasks, stage.end)
        .filter(finding -> finding.costMillis() >= NOTICEABLE_MILLIS)
        .ifPresent(finding -> report(site, finding));
  }

  private static Optional<Finding> spilling(StageState stage, long now) {
    if (stage.totals.spilledBytes == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Finding(
            "Spilling",
            "The tasks of "
                + stage.label()
                + " ran out of memory and spilled "
                + bytes(stage.totals.spilledBytes)
                + ".",
            "Raise spark.executor.memory, or use more than "
                + count(stage.stage.taskCount(), "partition")
                + ".",
            (now - stage.start) / 2));
  }

  /** The stage's oldest running task, if it is far behind. What it reads is not known yet. */
  private static Optional<Finding> straggler(StageState stage, List<Event.Task> tasks, long now) {
    // While most tasks are running, the median of the others says little.
    if (stage.totals.succeeded < Math.max(1, stage.totals.running)) {
      return Optional.empty();
    }
    long median = stage.taskMicros.quantile(0.5) / 1000;
    long limit = Math.min(skewLimit(median), Math.max(GLARING_FACTOR * median, GLARING_MILLIS));
    return tasks.stream()
        .filter(task -> stage.ran(task) && now - task.launchTime() >= limit)
        .min(Comparator.comparingLong(Event.Task::launchTime))
        .map(
            task ->
                new Finding(
                    "Straggler",
                    "Partition %d of %s %s on %s after %s, and the median task took %s."
                        .formatted(
                            task.partition(),
                            stage.label(),
                            stage.end == 0 ? "is still running" : "was still running",
                            task.host(),
                            time(now - task.launchTime()),
                            time(median)),
                    "Look for heavy keys or costly records in that partition. If the host is slow, set spark.speculation=true.",
                    now - task.launchTime() - median));
  }

  /** The milliseconds from which a task counts as slow. */
  private static long skewLimit(long median) {
    return Math.max(SKEW_FACTOR * median, median + NOTICEABLE_MILLIS);
  }

  void examine(StageState stage, List<Event.Dataset> datasets, int slots) {
    long millis = stage.end - stage.start;
    if (stage.totals.spilledBytes > 0) {
      report(stage.stage.callSite(), spilling(stage, stage.end).orElseThrow());
    }
    if (millis < WORTH_CACHING_MILLIS || stage.stage.attempt() > 0) {
      return;
    }
    examineSkew(stage);
    // Actions such as take and first choose to read only some partitions.
    if (stage.stage.taskCount() == datasets.get(datasets.size() - 1).partitions()) {
      examineWidth(stage, slots);
      examineReuse(stage, datasets);
    }
  }

  private void examineSkew(StageState stage) {
    Event.TaskEnded slowest = stage.slowest;
    if (slowest == null) {
      return;
    }
    long median = stage.taskMicros.quantile(0.5) / 1000;
    long longest = slowest.runNanos() / 1_000_000;
    if (longest < skewLimit(median)) {
      return;
    }
    long records = StageState.recordsRead(slowest);
    long usual = (stage.recordsRead - records) / Math.max(1, stage.totals.succeeded - 1);
    String detail =
        "Partition "
            + slowest.task().partition()
            + " of "
            + stage.label()
            + " took "
            + time(longest)
            + ", and the median "
            + time(median)
            + ".";
    report(
        stage.stage.callSite(),
        records > SKEW_FACTOR * usual
            ? new Finding(
                "Skew",
                detail
                    + " It read "
                    + count(records, "record")
                    + ", and the others "
                    + number(usual)
                    + " each.",
                slowest.metrics().getShuffleReadRecords() > 0
                    ? "Spread its heavy keys: aggregate with reduceByKey, add a salt to them, or broadcast the small side of a join."
                    : "Split its input file (gzip cannot be split), or call repartition after reading.",
                longest - median)
            : new Finding(
                "Straggler",
                detail + " It ran on " + slowest.task().host() + ".",
                "Look for costly records in that partition. If the host is slow, set spark.speculation=true.",
                longest - median));
  }

  private void examineWidth(StageState stage, int slots) {
    int tasks = stage.stage.taskCount();
    long millis = stage.taskMicros.quantile(1) / 1000;
    if (!stage.overlapped && 2 * tasks <= slots && millis >= NOTICEABLE_MILLIS) {
      report(
          stage.stage.callSite(),
          new Finding(
              "Too few partitions",
              "For "
                  + time(millis)
                  + ", "
                  + stage.label()
                  + " had "
                  + count(tasks, "task")
                  + " for "
                  + slots
                  + " slots.",
              "Ask for at least "
                  + slots
                  + " partitions, where the data is read or shuffled, or with repartition.",
              millis - millis * tasks / slots));
    }
  }

  /** Walks back from the stage's last dataset, but not into or past a cached one. */
  private void examineReuse(StageState stage, List<Event.Dataset> datasets) {
    Set<Integer> needed = new HashSet<>(Set.of(datasets.get(datasets.size() - 1).id()));
    boolean reported = false;
    for (int index = datasets.size() - 1; index >= 0; index--) {
      Event.Dataset dataset = datasets.get(index);
      if (!needed.contains(dataset.id()) || dataset.level() != null) {
        continue;
      }
      needed.addAll(dataset.parentIds());
      Integer earlier = computedBy.putIfAbsent(dataset.id(), stage.stage.id());
      Excerpts.keepLast(computedBy, REMEMBERED_DATASETS);
      if (earlier != null && !reported && !dataset.kind().equals("ParallelCollectionRDD")) {
        reported = true;
        String site = Terminal.phrase(dataset.callSite().toString(), 80);
        long millis = stage.end - stage.start;
        report(
            site,
            new Finding(
                "Computed twice",
                "The RDD made by "
                    + site
                    + " was computed in stage "
                    + earlier
                    + " and again in "
                    + stage.label()
                    + ", which took "
                    + time(millis)
                    + ".",
                "Call cache() on it before its first use.",
                millis));
      }
    }
  }

  private void report(String site, Finding finding) {
    found.merge(
        finding.title() + " " + site,
        finding,
        (old, added) -> added.costMillis() > old.costMillis() ? added : old);
    if (found.size() > KEPT) {
      found.values().remove(costliestFirst(found.values()).get(KEPT));
    }
  }

  static Optional<Finding> idleness(
      long millis, long slotMillis, double utilization, Settings settings) {
    if (Math.min(millis, slotMillis) < IDLE_MILLIS || utilization >= IDLE_UTILIZATION) {
      return Optional.empty();
    }
    return Optional.of(
        new Finding(
            "Idle executors",
            "In "
                + time(millis)
                + ", the slots ran tasks for only "
                + Math.round(100 * utilization)
                + "% of their time.",
            settings.get(DynamicAllocationSettings.ENABLED)
                ? "Lower spark.dynamicAllocation.minExecutors or executorIdleTimeout, or move work from the driver into tasks."
                : "Lower --num-executors, set spark.dynamicAllocation.enabled=true, or move work from the driver into tasks.",
            0));
  }
}
