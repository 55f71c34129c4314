package dev.heddle.scheduler.task;

import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.cluster.Timers;
import dev.heddle.scheduler.model.SchedulerBackend;
import dev.heddle.scheduler.model.SchedulerConfig.Exclusion;
import dev.heddle.scheduler.model.SchedulerConfig.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps work away from executors and hosts on which it fails: for a task, a stage, or for all. */
final class Exclusions {
  private final @Nullable Exclusion policy;
  private final Timers timers;
  private final SchedulerBackend backend;
  private final Runnable reviveOffers;
  private final Tally application = new Tally();

  Exclusions(
      @Nullable Exclusion policy, Timers timers, SchedulerBackend backend, Runnable reviveOffers) {
    this.policy = policy;
    this.timers = timers;
    this.backend = backend;
    this.reviveOffers = reviveOffers;
  }

  OfStage forStage() {
    return new OfStage();
  }

  /** Counts failed tasks by executor, and excluded executors by host. */
  private static final class Tally {
    final Map<RegisteredExecutor, Integer> failedTasks = new LinkedHashMap<>();
    final Set<RegisteredExecutor> executors = new HashSet<>();
    final Set<String> hosts = new HashSet<>();

    void add(RegisteredExecutor executor, int tasks, Limits limits) {
      failedTasks.merge(executor, tasks, Integer::sum);
      executors.clear();
      hosts.clear();
      Map<String, Integer> excludedOnHost = new HashMap<>();
      failedTasks.values().removeIf(count -> count == 0);
      failedTasks.forEach(
          (failing, count) -> {
            if (count >= limits.perExecutor()) {
              executors.add(failing);
              if (excludedOnHost.merge(failing.host(), 1, Integer::sum) >= limits.perHost()) {
                hosts.add(failing.host());
              }
            }
          });
    }

    boolean allows(RegisteredExecutor executor) {
      return executors.isEmpty()
          || !(executors.contains(executor) || hosts.contains(executor.host()));
    }
  }

  /** The failures of one stage. */
  final class OfStage {
    private final Tally stage = new Tally();
    private final Map<Integer, List<RegisteredExecutor>> failedOn = new HashMap<>();

    void taskFailed(RegisteredExecutor executor, int index) {
      if (policy != null) {
        List<RegisteredExecutor> executors =
            failedOn.computeIfAbsent(index, first -> new ArrayList<>());
        if (!executors.contains(executor)) {
          stage.add(executor, 1, policy.stage());
        }
        executors.add(executor);
      }
    }

    /** Counts the stage's failures against the executors, now that they are clearly at fault. */
    void stageSucceeded() {
      Exclusion active = policy;
      if (active != null) {
        stage.failedTasks.forEach(
            (executor, tasks) -> {
              countForApplication(executor, tasks, active);
              timers.after(active.timeout(), () -> countForApplication(executor, -tasks, active));
            });
      }
    }

    boolean allows(RegisteredExecutor executor) {
      return executor.acceptsTasks() && stage.allows(executor) && application.allows(executor);
    }

    /** Whether this task's own failures still allow it on the executor. */
    boolean allows(RegisteredExecutor executor, int index) {
      List<RegisteredExecutor> executors = failedOn.get(index);
      if (policy == null || executors == null) {
        return true;
      }
      long onExecutor = executors.stream().filter(executor::equals).count();
      long onHost = executors.stream().filter(each -> each.host().equals(executor.host())).count();
      return onExecutor < policy.task().perExecutor() && onHost < policy.task().perHost();
    }
  }

  private void countForApplication(RegisteredExecutor executor, int tasks, Exclusion active) {
    application.add(executor, tasks, active.application());
    backend.avoidHosts(Set.copyOf(application.hosts));
    reviveOffers.run();
  }
}
