package dev.heddle.scheduler.simulation;

import static dev.heddle.scheduler.simulation.Agenda.millis;

import dev.heddle.scheduler.machine.Scheduler;
import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.JobSpec;
import dev.heddle.scheduler.model.OutputMove;
import dev.heddle.scheduler.model.SchedulerBackend;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import dev.heddle.scheduler.simulation.Invariants.Promise;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Runs the real scheduler against one random scenario. The seed decides everything. */
final class Simulation implements SchedulerBackend {
  private static final long TIME_LIMIT = millis(3_600_000);

  final Agenda agenda;
  final Scenario scenario;
  final Invariants invariants = new Invariants(this);
  final Scheduler scheduler;
  final Map<Integer, SimulatedExecutor> executors = new TreeMap<>();
  final Map<Long, SimulatedExecutor> cacheHolderOfTask = new HashMap<>();
  private String drainingHost = "";
  private int target;
  private int allocated;
  private long nextStep;

  Simulation(long seed) {
    this.agenda = new Agenda(seed);
    this.scenario = new Scenario(agenda);
    this.scheduler = new Scheduler(scenario.config, this, invariants);
  }

  /** Throws an error that names the first seed to fail, and has the broken promise as its cause. */
  static void runSeeds(long first, long count) {
    for (long seed = first; seed < first + count; seed++) {
      try {
        new Simulation(seed).run();
      } catch (RuntimeException | AssertionError failure) {
        throw new AssertionError("Seed " + seed + " fails: " + failure, failure);
      }
    }
  }

  private void run() {
    scheduler.locateHosts(Map.of("host0", "/a", "host1", "/a", "host2", "/b", "host3", "/b"));
    setExecutorTarget(scenario.config.executors());
    List<JobSpec.Shuffle> shuffles =
        scenario.shuffles.stream().map(stage -> new JobSpec.Shuffle(stage.id(), stage)).toList();
    for (SimulatedStage action : scenario.actions) {
      JobSpec job = new JobSpec(action.id(), "" + agenda.random.nextInt(3), shuffles, action);
      agenda.within(Scenario.SPAN, () -> scheduler.dag().handleJobSubmitted(job));
    }
    for (int faults = agenda.random.nextInt(6); faults > 0; faults--) {
      agenda.within(Scenario.SPAN * 3 / 2, this::strike);
    }
    runUntil(() -> invariants.endedJobs == scenario.actions.size(), Promise.EVERY_JOB_ENDS);
    shuffles.forEach(shuffle -> scheduler.dag().releaseShuffle(shuffle.id()));
    runUntil(
        () -> executors.values().stream().allMatch(e -> !e.responsive || e.mapOutputs.isEmpty()),
        Promise.UNREFERENCED_SHUFFLES_ARE_FREED);
  }

  private void runUntil(BooleanSupplier done, Promise promise) {
    while (!done.getAsBoolean()) {
      Invariants.require(agenda.now() < TIME_LIMIT, promise);
      agenda.advance(nextStep, () -> scheduler.setTime(agenda.now()));
      nextStep = scheduler.step();
      invariants.afterStep();
    }
  }

  private void strike() {
    List<SimulatedExecutor> alive = executors.values().stream().filter(e -> e.responsive).toList();
    if (alive.isEmpty()) {
      return;
    }
    SimulatedExecutor victim = alive.get(agenda.random.nextInt(alive.size()));
    switch (agenda.random.nextInt(scenario.harsh ? 11 : 6)) {
      case 0, 1, 2 -> die(victim, false);
      case 3 -> drain(victim.host);
      case 4 -> victim.cache.clear();
      case 5 -> scenario.persisted.forEach(stage -> scheduler.dag().dropCache(stage.id()));
      case 6 -> victim.mapOutputs.keySet().removeIf(taskId -> taskId % 2 == 0);
      case 7 -> victim.diskFull = true;
      case 8 -> die(victim, true);
      case 9 -> victim.responsive = false;
      default -> scheduler.dag().failJob(100 + agenda.random.nextInt(3), new Failure("cancelled"));
    }
  }

  /** The connection and the cluster manager tell of it in either order; the manager may not. */
  private void die(SimulatedExecutor executor, boolean causedByApplication) {
    executor.responsive = false;
    executor.tellDriver(() -> scheduler.executorDisconnected(executor.id, "disconnected"));
    if (agenda.chance(0.9)) {
      agenda.within(millis(30), () -> exit(executor, causedByApplication));
    }
  }

  private void drain(String host) {
    if (drainingHost.isEmpty()) {
      drainingHost = host;
      for (SimulatedExecutor executor : executors.values()) {
        if (executor.host.equals(host) && !executor.released) {
          executor.draining = true;
          scheduler.executorDraining(executor.id, true);
        }
      }
    }
  }

  private void exit(SimulatedExecutor executor, boolean causedByApplication) {
    if (!executor.released) {
      executor.released = true;
      executor.responsive = false;
      allocated--;
      scheduler.executorExited(executor.id, "exited", causedByApplication);
      setExecutorTarget(target);
    }
  }

  private void startExecutor() {
    String host = "host" + agenda.random.nextInt(Scenario.HOSTS);
    SimulatedExecutor executor =
        new SimulatedExecutor(executors.size() + 1, host.equals(drainingHost) ? "new" : host, this);
    executors.put(executor.id, executor);
    invariants.executorAdded(executor.id);
    scheduler.executorAdded(executor.id, executor.host);
    executor.heartbeat();
  }

  void statusUpdate(TaskView task, TaskExit outcome) {
    invariants.reported(task, outcome instanceof TaskExit.Succeeded);
    scheduler.tasks().statusUpdate(task.id(), outcome);
  }

  boolean canCommit(TaskView task) {
    boolean granted = scheduler.dag().canCommit(task.id(), false);
    if (granted) {
      invariants.commitGranted(task);
    }
    return granted;
  }

  private void send(int executorId, Consumer<SimulatedExecutor> message) {
    SimulatedExecutor executor = executors.get(executorId);
    executor.receive(() -> message.accept(executor));
  }

  private void sendToAll(Consumer<SimulatedExecutor> message) {
    executors.keySet().forEach(id -> send(id, message));
  }

  @Override
  public void launchTasks(int executorId, List<? extends TaskView> tasks) {
    invariants.launched(executorId);
    for (TaskView task : tasks) {
      StageAttempt attempt = task.stageAttempt();
      for (CachedPartitionId cached : attempt.stage().spec().cachedAncestors(task.index())) {
        attempt.cacheHolders().apply(cached).stream()
            .filter(holder -> holder != executorId)
            .findFirst()
            .ifPresent(holder -> cacheHolderOfTask.put(task.id(), executors.get(holder)));
      }
    }
    send(executorId, executor -> executor.launch(tasks));
  }

  @Override
  public void killTask(TaskView task) {
    send(task.executorId(), executor -> executor.kill(task));
  }

  @Override
  public void takeBack(TaskView task) {
    send(task.executorId(), executor -> executor.takeBack(task));
  }

  @Override
  public void moveOutput(OutputMove move) {
    send(move.target(), executor -> executor.takeOver(move));
  }

  @Override
  public void dropShuffle(int shuffleId) {
    sendToAll(executor -> executor.dropShuffle(shuffleId));
  }

  @Override
  public void dropCache(int datasetId) {
    sendToAll(e -> e.cache.keySet().removeIf(cached -> cached.datasetId() == datasetId));
  }

  @Override
  public void setExecutorTarget(int executorCount) {
    for (target = executorCount; allocated < target; allocated++) {
      agenda.within(millis(200), this::startExecutor);
    }
  }

  @Override
  public void releaseExecutor(int executorId) {
    agenda.within(millis(30), () -> exit(executors.get(executorId), false));
  }

  @Override
  public void avoidHosts(Set<String> hosts) {}

  @Override
  public void preferHosts(Map<String, Integer> tasksByHost) {}
}
