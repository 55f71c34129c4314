package dev.heddle.scheduler.simulation;

import static dev.heddle.scheduler.simulation.Agenda.millis;

import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.OutputMove;
import dev.heddle.scheduler.model.StageAttempt.ShuffleInput;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps the contract of a real executor, and computes provenance in place of records. */
final class SimulatedExecutor {
  record MapOutput(int shuffleId, Provenance data) {}

  final int id;
  final String host;
  final Map<Long, MapOutput> mapOutputs = new HashMap<>();
  final Map<CachedPartitionId, Provenance> cache = new HashMap<>();
  boolean responsive = true;
  boolean diskFull;
  boolean draining;
  boolean released;

  private final Simulation world;
  private final Agenda agenda;
  private final Agenda.Wire down;
  private final Agenda.Wire up;
  private final ArrayDeque<TaskView> queue = new ArrayDeque<>();
  private final List<OutputMove> moves = new ArrayList<>();
  private final Set<TaskView> running = new HashSet<>();

  SimulatedExecutor(int id, String host, Simulation world) {
    this.id = id;
    this.host = host;
    this.world = world;
    this.agenda = world.agenda;
    this.down = agenda.new Wire();
    this.up = agenda.new Wire();
  }

  void receive(Runnable message) {
    down.send(
        () -> {
          if (responsive) {
            message.run();
          }
        });
  }

  void tellDriver(Runnable message) {
    up.send(message);
  }

  void heartbeat() {
    if (responsive) {
      tellDriver(() -> world.scheduler.heardFrom(id));
      agenda.after(millis(1000), this::heartbeat);
    }
  }

  void launch(List<? extends TaskView> tasks) {
    queue.addAll(tasks);
    startQueued();
  }

  void takeBack(TaskView task) {
    if (queue.remove(task)) {
      report(task, new TaskExit.Withdrawn());
    }
  }

  /** Half of all running tasks ignore being killed. */
  void kill(TaskView task) {
    takeBack(task);
    if (agenda.chance(0.5)) {
      end(task, new TaskExit.Withdrawn());
    }
  }

  void takeOver(OutputMove move) {
    moves.add(move);
    agenda.within(
        millis(500),
        () -> {
          SimulatedExecutor source = world.executors.get(move.source());
          boolean copied =
              moves.remove(move)
                  && !diskFull
                  && source.responsive
                  && source.mapOutputs.keySet().containsAll(move.taskIds());
          if (copied) {
            move.taskIds().forEach(taskId -> mapOutputs.put(taskId, source.mapOutputs.get(taskId)));
          }
          if (responsive) {
            tellDriver(() -> world.scheduler.outputMoved(move.source(), id, copied));
          }
        });
  }

  void dropShuffle(int shuffleId) {
    mapOutputs.values().removeIf(output -> output.shuffleId() == shuffleId);
    moves.removeIf(move -> move.shuffleId() == shuffleId);
  }

  private void startQueued() {
    while (running.size() < world.scenario.config.slotsPerExecutor() && !queue.isEmpty()) {
      TaskView task = queue.remove();
      running.add(task);
      start(task, (SimulatedStage) task.stageAttempt().stage().spec());
    }
  }

  /** Input is read at the start and cached at the end, which leaves room for a rollback between. */
  private void start(TaskView task, SimulatedStage stage) {
    long duration =
        1 + agenda.random.nextLong(stage.typicalDuration() * (agenda.chance(0.05) ? 40 : 1));
    CachedPartitionId persisted = new CachedPartitionId(stage.datasetId(), task.index());
    Provenance hit = findCached(persisted, task);
    Provenance dataset = hit != null ? hit : new Provenance();
    Provenance data = new Provenance();
    for (int shuffleId : stage.inputShuffles()) {
      boolean behindCache = stage.datasetInputs().contains(shuffleId);
      TaskExit failure =
          behindCache && hit != null ? null : fetch(task, shuffleId, behindCache ? dataset : data);
      if (failure != null) {
        later(task, duration, () -> end(task, failure));
        return;
      }
    }
    data.include(dataset);
    later(
        task,
        duration,
        () -> {
          List<TaskExit.Cached> cached = new ArrayList<>();
          if (stage.datasetId() >= 0) {
            cache.putIfAbsent(persisted, dataset);
            cached.add(new TaskExit.Cached(persisted, 1 << 20));
          }
          Runnable finish = () -> finish(task, stage, data, duration, cached);
          if (stage.commits()) {
            commit(task, finish);
          } else {
            finish.run();
          }
        });
  }

  private Provenance findCached(CachedPartitionId partition, TaskView task) {
    SimulatedExecutor holder = world.cacheHolderOfTask.getOrDefault(task.id(), this);
    return cache.getOrDefault(partition, holder.responsive ? holder.cache.get(partition) : null);
  }

  private TaskExit fetch(TaskView task, int shuffleId, Provenance into) {
    for (ShuffleInput input : task.stageAttempt().inputs()) {
      if (input.shuffleId() == shuffleId) {
        return fetch(input, into);
      }
    }
    return new TaskExit.CacheMissed();
  }

  private TaskExit fetch(ShuffleInput input, Provenance into) {
    for (int partition = 0; partition < input.taskIds().length; partition++) {
      long taskId = input.taskIds()[partition];
      SimulatedExecutor holder =
          world.executors.get(input.executorIds().get(input.holders()[partition]));
      MapOutput output = holder.responsive ? holder.mapOutputs.get(taskId) : null;
      if (output == null) {
        return new TaskExit.FetchFailed(holder.id, "no output of task " + taskId);
      }
      into.include(output.data());
    }
    return null;
  }

  private void commit(TaskView task, Runnable finish) {
    tellDriver(
        () -> {
          boolean granted = world.canCommit(task);
          Runnable refuse = () -> end(task, new TaskExit.Withdrawn());
          receive(() -> later(task, millis(5), granted ? finish : refuse));
        });
  }

  private void finish(
      TaskView task,
      SimulatedStage stage,
      Provenance data,
      long duration,
      List<TaskExit.Cached> cached) {
    if (world.scenario.harsh && agenda.chance(0.04)) {
      end(task, new TaskExit.Failed(new Failure("it threw"), true));
      return;
    }
    if (diskFull) {
      end(task, new TaskExit.DiskFailed(new Failure("no space left")));
      return;
    }
    long checksum = 0;
    if (stage.writesShuffle()) {
      checksum = data.write(stage.id(), task.index(), stage.erratic() ? task.id() : 0);
      mapOutputs.put(task.id(), new MapOutput(stage.id(), data));
    }
    end(
        task,
        new TaskExit.Succeeded(
            duration,
            stage.writesShuffle() ? 1 << 21 : 10,
            checksum,
            cached,
            () -> world.invariants.delivered(stage, task.index(), data)));
  }

  private void later(TaskView task, long delay, Runnable action) {
    agenda.after(
        delay,
        () -> {
          if (responsive && running.contains(task)) {
            action.run();
          }
        });
  }

  private void end(TaskView task, TaskExit outcome) {
    if (running.remove(task)) {
      report(task, outcome);
      startQueued();
    }
  }

  private void report(TaskView task, TaskExit outcome) {
    tellDriver(() -> world.statusUpdate(task, outcome));
  }
}
