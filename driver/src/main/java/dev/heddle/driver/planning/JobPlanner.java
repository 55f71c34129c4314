package dev.heddle.driver.planning;

import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.lineage.PinnedNode;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.task.Codecs;
import dev.heddle.dataflow.task.StagePlan;
import dev.heddle.scheduler.model.AwaitedShuffle;
import dev.heddle.scheduler.model.JobSpec;
import dev.heddle.scheduler.model.SchedulableStage;
import java.lang.ref.Cleaner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Cuts lineage into stages at shuffles, and notices when the program lets go of a shuffle or a
 * cached dataset. It runs user code, on the thread that submits the job. Thread-safe.
 */
public final class JobPlanner {
  /**
   * A job's stages.
   *
   * @param lineage must stay reachable while the job runs
   */
  public record Plan(
      List<JobSpec.Shuffle> shuffles, SchedulableStage resultStage, Object lineage) {}

  /** A stage whose parents are being planned. */
  private record Visit(@Nullable Shuffle shuffle, StagePlan plan, Iterator<Shuffle> parents) {
    Visit(@Nullable Shuffle shuffle, StagePlan plan) {
      this(shuffle, plan, plan.inputShuffles().iterator());
    }
  }

  private final Codecs codecs;
  private final Cleaner cleaner;
  private final IntConsumer releaseShuffle;
  private final IntConsumer releaseCache;

  /** For each shuffle that is watched, whether a job that planned it has succeeded. */
  private final Map<Integer, Boolean> shuffles = new ConcurrentHashMap<>();

  private final Set<Integer> watchedCaches = ConcurrentHashMap.newKeySet();
  private final Map<Shuffle, String> stageNames = new WeakHashMap<>();
  private final Pins pins = new Pins();

  public JobPlanner(
      Codecs codecs, Cleaner cleaner, IntConsumer releaseShuffle, IntConsumer releaseCache) {
    this.codecs = codecs;
    this.cleaner = cleaner;
    this.releaseShuffle = releaseShuffle;
    this.releaseCache = releaseCache;
  }

  public <T> Plan plan(Node<T> node, int[] partitions, PartitionAction<T, ?> action, String name) {
    int count = node.partitionCount();
    for (int partition : partitions) {
      if (partition < 0 || partition >= count) {
        throw new IllegalArgumentException(
            "Attempting to access a non-existent partition: %d. Total number of partitions: %d"
                .formatted(partition, count));
      }
    }
    StagePlan result = StagePlan.forResult(node, action, codecs);
    return new Plan(
        planShuffles(new Visit(null, result), name), stage(name, result, partitions), result);
  }

  /** Plans a job that only runs a shuffle's map stage, and the stages before it. */
  public Plan plan(Shuffle shuffle, AwaitedShuffle awaited) {
    List<JobSpec.Shuffle> planned =
        shuffles.getOrDefault(shuffle.id(), false)
            ? List.of()
            : planShuffles(
                new Visit(shuffle, StagePlan.forShuffle(shuffle, codecs)), awaited.name());
    return new Plan(planned, awaited, shuffle);
  }

  /** Depth first, so that parents come out before their children. */
  private List<JobSpec.Shuffle> planShuffles(Visit last, String jobName) {
    List<JobSpec.Shuffle> planned = new ArrayList<>();
    Set<Integer> seen = new HashSet<>();
    ArrayDeque<Visit> path = new ArrayDeque<>();
    path.push(last);
    while (!path.isEmpty()) {
      Visit visit = path.element();
      if (visit.parents().hasNext()) {
        Shuffle parent = visit.parents().next();
        if (!shuffles.getOrDefault(parent.id(), false) && seen.add(parent.id())) {
          path.push(new Visit(parent, StagePlan.forShuffle(parent, codecs)));
        }
        continue;
      }
      Shuffle shuffle = path.pop().shuffle();
      if (shuffle != null) {
        String name = path.isEmpty() ? jobName : "shuffle " + shuffle.id() + " for " + jobName;
        watch(shuffle, name);
        planned.add(new JobSpec.Shuffle(shuffle.id(), stage(name, visit.plan(), null)));
      }
    }
    return planned;
  }

  private PlannedStage stage(String name, StagePlan plan, int @Nullable [] partitions) {
    for (Node<?> node : plan.nodes()) {
      int id = node.id();
      if (node.storageLevel() != null && watchedCaches.add(id)) {
        cleaner.register(
            node,
            () -> {
              watchedCaches.remove(id);
              releaseCache.accept(id);
            });
      }
    }
    return new PlannedStage(
        name, plan, partitions == null ? null : partitions.clone(), pins.usedBy(plan.nodes()));
  }

  private void watch(Shuffle shuffle, String name) {
    synchronized (stageNames) {
      stageNames.put(shuffle, name);
    }
    int id = shuffle.id();
    if (shuffles.putIfAbsent(id, false) == null) {
      cleaner.register(
          shuffle,
          () -> {
            shuffles.remove(id);
            releaseShuffle.accept(id);
          });
    }
  }

  /** Must be called before a checkpoint replaces the lineage of the given node's parent. */
  public void checkpointed(PinnedNode<?> written) {
    pins.checkpointed(written);
  }

  /** New plans for the map stages that compute a node, which has since been checkpointed. */
  public List<JobSpec.Shuffle> replan(Node<?> node) {
    Map<Shuffle, String> affected;
    synchronized (stageNames) {
      affected = new HashMap<>(stageNames);
    }
    affected.keySet().removeIf(shuffle -> !shuffle.wasPlannedWith(node));
    List<JobSpec.Shuffle> planned = new ArrayList<>();
    affected.forEach(
        (shuffle, name) -> {
          try {
            PlannedStage stage = stage(name, StagePlan.forShuffle(shuffle, codecs), null);
            planned.add(new JobSpec.Shuffle(shuffle.id(), stage));
          } catch (Exception e) {
            // A closure may use a broadcast that is destroyed by now. That must not fail the job.
            LoggerFactory.getLogger(JobPlanner.class).debug("The plan of {} stays", name, e);
          }
        });
    return planned;
  }

  /** The scheduler now has the job's shuffles, so later jobs need not plan them again. */
  public void jobSucceeded(JobSpec job) {
    for (JobSpec.Shuffle shuffle : job.shuffles()) {
      shuffles.replace(shuffle.id(), true);
    }
  }
}
