package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.model.OutputMove;
import dev.heddle.scheduler.model.SchedulerBackend;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Moves shuffle output off executors whose nodes are draining, one shuffle at a time from each.
 * Stages that start afterwards read the copy. Those already reading keep to the source while it
 * lasts.
 */
public final class Evacuation {
  /** After this many targets have failed, the source is assumed to be at fault. */
  private static final int MOST_FAILURES = 3;

  private record UnderWay(ShuffleMapStage stage, OutputMove move) {}

  private record Output(int source, int shuffleId) {}

  private final StageGraph graph;
  private final Cluster cluster;
  private final SchedulerBackend backend;
  private final Map<Integer, UnderWay> bySource = new HashMap<>();
  private final Map<Output, Set<Integer>> failedTargets = new HashMap<>();

  Evacuation(StageGraph graph, Cluster cluster, SchedulerBackend backend) {
    this.graph = graph;
    this.cluster = cluster;
    this.backend = backend;
  }

  /**
   * Starts the source's next move, unless one is under way. Shuffles that a job is using go first.
   *
   * @param idle false while the source has tasks, which may yet add to a shuffle being written
   */
  public void proceed(int source, boolean idle) {
    if (bySource.containsKey(source)) {
      return;
    }
    List<ShuffleMapStage> held = new ArrayList<>(graph.shuffleStages());
    held.removeIf(
        stage -> !stage.outputs.holders().contains(source) || (stage.hasWriters() && !idle));
    held.sort(Comparator.comparing(stage -> !stage.isInUse()));
    for (ShuffleMapStage stage : held) {
      Optional<Integer> target = chooseTarget(source, stage);
      if (target.isPresent()) {
        OutputMove move =
            new OutputMove(
                stage.shuffleId, stage.spec, stage.outputs.tasksOn(source), source, target.get());
        bySource.put(source, new UnderWay(stage, move));
        backend.moveOutput(move);
        return;
      }
    }
  }

  /**
   * Prefers an executor that is not copying already, and then the one with least of the shuffle.
   */
  private Optional<Integer> chooseTarget(int source, ShuffleMapStage stage) {
    Set<Integer> failed = failedTargets.getOrDefault(new Output(source, stage.shuffleId), Set.of());
    Set<Integer> copying = new HashSet<>();
    bySource.values().forEach(other -> copying.add(other.move().target()));
    return cluster.executors().stream()
        .filter(RegisteredExecutor::acceptsTasks)
        .map(RegisteredExecutor::id)
        .filter(id -> failed.size() < MOST_FAILURES && !failed.contains(id))
        .min(
            Comparator.<Integer, Boolean>comparing(copying::contains)
                .thenComparingLong(stage.outputs::bytesOn));
  }

  /** Ends a move, which succeeded or failed. Does nothing if either executor has been lost. */
  public void ended(int source, int target, boolean copied) {
    UnderWay ended = bySource.get(source);
    if (ended == null || ended.move().target() != target) {
      return;
    }
    bySource.remove(source);
    if (copied) {
      ended.stage().relocate(ended.move());
    } else {
      failedTargets
          .computeIfAbsent(new Output(source, ended.move().shuffleId()), first -> new HashSet<>())
          .add(target);
    }
  }

  void executorLost(int executorId) {
    bySource.remove(executorId);
    bySource.values().removeIf(other -> other.move().target() == executorId);
    failedTargets.keySet().removeIf(output -> output.source() == executorId);
  }
}
