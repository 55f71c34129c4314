package dev.heddle.driver;

import com.google.protobuf.ByteString;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.shared.Accumulators;
import dev.heddle.driver.events.AttemptAware;
import dev.heddle.driver.events.Event;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.JobSpec;
import dev.heddle.scheduler.model.TaskView;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The jobs that have not ended, between the program's threads and the scheduler's. */
final class Jobs {
  /** How many cancelled groups are remembered. Beyond that the oldest is forgotten, as on Spark. */
  private static final int BARRED_GROUPS = 1000;

  private final SchedulerLoop loop;
  private final Accumulators accumulators;
  private final Set<Job> unfinished = ConcurrentHashMap.newKeySet();

  /** Accumulator updates to merge. They are not kept by job, as a map stage may serve several. */
  private final Queue<TaskUpdates> accumulatorUpdates = new ConcurrentLinkedQueue<>();

  private volatile @Nullable Failure refusal;

  // Only the scheduler's thread uses these three.
  private final Set<String> barredGroups = new LinkedHashSet<>();
  private final Map<Integer, Job> scheduled = new TreeMap<>();
  private final Set<Job> withNews = new HashSet<>();

  Jobs(SchedulerLoop loop, Accumulators accumulators) {
    this.loop = loop;
    this.accumulators = accumulators;
  }

  void submit(Job job, JobSpec spec) {
    unfinished.add(job);
    Failure refused = refusal;
    if (refused != null) {
      job.end(refused);
      unfinished.remove(job);
      return;
    }
    loop.post(
        scheduler -> {
          String group = job.properties().get(JobProperties.GROUP);
          if (barredGroups.contains(group)) {
            job.end(Failure.cancellation(job.id(), "part of cancelled job group " + group));
            unfinished.remove(job);
          } else if (refusal == null) {
            scheduled.put(job.id(), job);
            scheduler.dag().handleJobSubmitted(spec);
          }
        });
  }

  void cancel(Predicate<Job> chosen, String reason) {
    cancel(chosen, reason, cancelled -> {});
  }

  /** Both functions run on the scheduler's thread. */
  void cancel(Predicate<Job> chosen, String reason, Consumer<List<Event.JobStarted>> cancelled) {
    loop.post(
        scheduler -> {
          List<Job> doomed = scheduled.values().stream().filter(chosen).toList();
          List<Event.JobStarted> announced = announced(doomed);
          doomed.forEach(
              job -> scheduler.dag().failJob(job.id(), Failure.cancellation(job.id(), reason)));
          cancelled.accept(announced);
        });
  }

  /** Fails the group's later jobs as they come. */
  void bar(String group) {
    loop.post(
        scheduler -> {
          barredGroups.add(group);
          if (barredGroups.size() > BARRED_GROUPS) {
            barredGroups.remove(barredGroups.iterator().next());
          }
        });
  }

  /** Fails every job, present and future, even if the scheduler no longer runs. */
  void refuseAll(Failure failure) {
    Failure first = Objects.requireNonNullElse(refusal, failure);
    refusal = first;
    loop.post(
        scheduler ->
            List.copyOf(scheduled.keySet()).forEach(id -> scheduler.dag().failJob(id, first)));
    for (Job job : new ArrayList<>(unfinished)) {
      job.end(first);
    }
  }

  @Nullable Failure refusal() {
    return refusal;
  }

  /** When it returns, every update delivered before the call has been merged, by some thread. */
  void mergeAccumulators() {
    synchronized (accumulatorUpdates) {
      for (TaskUpdates next = accumulatorUpdates.poll();
          next != null;
          next = accumulatorUpdates.poll()) {
        next.merge();
      }
    }
  }

  /** The jobs that the scheduler has started and that have not ended. */
  List<Event.JobStarted> running() {
    return announced(unfinished);
  }

  private static List<Event.JobStarted> announced(Collection<Job> some) {
    return some.stream().map(Job::announcement).filter(Objects::nonNull).toList();
  }

  TaskUpdates updates(ByteString sent, boolean keepsTotals) {
    return new TaskUpdates(sent, accumulators, keepsTotals);
  }

  // This method and those below it run on the scheduler's thread.

  void started(Event.JobStarted announcement) {
    Objects.requireNonNull(scheduled.get(announcement.jobId())).started(announcement);
  }

  Map<String, String> properties(int jobId) {
    return Objects.requireNonNull(scheduled.get(jobId)).properties();
  }

  /** A map task has no result, and its job may have ended while another still needs its stage. */
  void deliver(TaskView task, @Nullable List<byte[]> result, TaskUpdates updates) {
    Job job = scheduled.get(task.stageAttempt().job().id());
    if (!updates.isEmpty()) {
      Node.Owner dataset = DriverBackend.plan(task.stageAttempt()).lastDataset();
      Map<String, String> properties = job == null ? Map.of() : job.properties();
      if (dataset != null) {
        updates.cameFrom(new AttemptAware.Origin(Progress.describe(task), dataset, properties));
      }
      accumulatorUpdates.add(updates);
    }
    if (job != null) {
      if (result != null) {
        job.addResult(task.index(), result);
      }
      withNews.add(job);
    }
  }

  void deliverFailed(TaskView task, TaskUpdates updates) {
    if (!updates.isEmpty()) {
      accumulatorUpdates.add(updates);
      Job job = scheduled.get(task.stageAttempt().job().id());
      if (job != null) {
        withNews.add(job);
      }
    }
  }

  void ended(int jobId, @Nullable Failure failure) {
    Job job = Objects.requireNonNull(scheduled.remove(jobId));
    withNews.remove(job);
    job.end(failure);
    unfinished.remove(job);
  }

  void announceDeliveries() {
    for (Job job : withNews) {
      job.announce();
    }
    withNews.clear();
  }
}
