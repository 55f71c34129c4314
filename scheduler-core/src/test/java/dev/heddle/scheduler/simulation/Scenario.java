package dev.heddle.scheduler.simulation;

import static dev.heddle.scheduler.simulation.Agenda.millis;

import dev.heddle.scheduler.model.Pin;
import dev.heddle.scheduler.model.SchedulerConfig;
import dev.heddle.scheduler.model.SchedulerConfig.DynamicAllocation;
import dev.heddle.scheduler.model.SchedulerConfig.Exclusion;
import dev.heddle.scheduler.model.SchedulerConfig.Limits;
import dev.heddle.scheduler.model.SchedulerConfig.LocalityWaits;
import dev.heddle.scheduler.model.SchedulerConfig.Pool;
import dev.heddle.scheduler.model.SchedulerConfig.Speculation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** A random cluster, program and mix of faults. */
final class Scenario {
  static final int HOSTS = 4;
  private static final long LONGEST_FIXED_WAIT = millis(300);

  /** Without fixed waits, the longest is for a partition that was dealt to another executor. */
  private static final long DEALT_WAIT = millis(672);

  /** Jobs arrive and faults strike within this time. */
  static final long SPAN = millis(1500);

  final SchedulerConfig config;
  final List<SimulatedStage> shuffles = new ArrayList<>();
  final List<SimulatedStage> actions = new ArrayList<>();
  final List<SimulatedStage> persisted = new ArrayList<>();

  /** The shuffles that every stage reads through a pin. */
  final Map<Integer, Pin.Use> pins = new HashMap<>();

  /** Whether anything can happen that entitles a job to fail. Lost executors do not. */
  final boolean harsh;

  private final Agenda agenda;
  private final Random random;

  Scenario(Agenda agenda) {
    this.agenda = agenda;
    this.random = agenda.random;
    harsh = agenda.chance(0.5);
    config = randomConfig();
    for (int count = random.nextInt(7); shuffles.size() < count; ) {
      int id = shuffles.size();
      shuffles.add(randomStage(id, false));
      if (agenda.chance(0.2)) {
        pins.put(id, new Pin.Use(new Pin("shuffle " + id), Set.of(id), 0));
      }
    }
    for (int count = 1 + random.nextInt(5); actions.size() < count; ) {
      actions.add(randomStage(100 + actions.size(), harsh && agenda.chance(0.3)));
    }
  }

  long longestLocalityWait() {
    return config.localityWaits() == null ? DEALT_WAIT : LONGEST_FIXED_WAIT;
  }

  private SchedulerConfig randomConfig() {
    int executors = 1 + random.nextInt(5);
    long wait = random.nextLong(LONGEST_FIXED_WAIT / 3);
    Limits limits = new Limits(2, 2);
    return new SchedulerConfig(
        executors,
        1 + random.nextInt(3),
        4,
        4,
        harsh && agenda.chance(0.2) ? 4 : Integer.MAX_VALUE,
        Long.MAX_VALUE,
        harsh && agenda.chance(0.5) ? 20 : Long.MAX_VALUE,
        millis(3000),
        millis(600_000),
        millis(600_000),
        agenda.chance(0.3) ? new LocalityWaits(wait, wait, wait) : null,
        agenda.chance(0.3) ? Map.of("0", new Pool(3, 0, true), "1", new Pool(1, 2, false)) : null,
        agenda.chance(0.3) ? new Speculation(millis(100), 0.5, 1.5, millis(20), millis(200)) : null,
        harsh && agenda.chance(0.3)
            ? new Exclusion(new Limits(1, 2), limits, limits, millis(5000))
            : null,
        agenda.chance(0.2)
            ? new DynamicAllocation(
                0, executors + 2, 1, millis(100), millis(50), millis(200), millis(400), millis(300))
            : null);
  }

  private SimulatedStage randomStage(int id, boolean commits) {
    List<Integer> inputs = new ArrayList<>();
    int tasks = 1 + random.nextInt(agenda.chance(0.2) ? 30 : 6);
    SimulatedStage cache = null;
    if (!persisted.isEmpty() && agenda.chance(0.4)) {
      cache = persisted.get(random.nextInt(persisted.size()));
      inputs.addAll(cache.inputShuffles());
      tasks = cache.taskCount();
    }
    IntStream.range(0, shuffles.size())
        .filter(shuffle -> !inputs.contains(shuffle) && agenda.chance(0.4))
        .boxed()
        .toList()
        .forEach(inputs::add);
    boolean persists = cache == null && agenda.chance(0.4);
    SimulatedStage stage =
        new SimulatedStage(
            id,
            tasks,
            inputs,
            tasks <= config.executors() * config.slotsPerExecutor() && agenda.chance(0.1),
            agenda.chance(0.4),
            commits,
            agenda.chance(0.3),
            millis(agenda.chance(0.5) ? 4 : 120),
            cache != null ? cache.id() : persists ? id : -1,
            cache != null ? cache.inputShuffles() : inputs,
            inputs.stream().filter(pins::containsKey).map(pins::get).toList());
    if (persists) {
      persisted.add(stage);
    }
    return stage;
  }
}
