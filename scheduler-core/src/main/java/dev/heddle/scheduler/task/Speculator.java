package dev.heddle.scheduler.task;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.model.Locality;
import dev.heddle.scheduler.model.SchedulerConfig.Speculation;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Gives a task that runs much longer than its peers one more copy, elsewhere. */
final class Speculator {
  private Speculator() {}

  /** Lists the set's stragglers anew, and returns whether there are any. */
  static boolean findStragglers(
      TaskSetManager set, Speculation policy, int slotsPerExecutor, long now) {
    set.stragglers.clear();
    if (set.isBarrier()) {
      return false;
    }
    int finished = set.durations.count();
    int tasks = finished + set.neededCount();
    double threshold = tasks <= slotsPerExecutor ? policy.smallStageThreshold() : Long.MAX_VALUE;
    if (finished >= Math.max(1, (int) (policy.quantile() * tasks))) {
      threshold = Math.max(policy.multiplier() * set.durations.median(), policy.minRuntime());
    } else if (threshold > now) {
      return false;
    }
    for (Task task : set.tasksOnExecutors()) {
      boolean alone = task.twin == null && !task.killed;
      if (alone && task.hasStarted() && now - task.startTime > threshold) {
        set.stragglers.add(task);
      }
    }
    return !set.stragglers.isEmpty();
  }

  /** A copy runs on another host, or on another executor where there is only one host. */
  static Task.@Nullable Choice pollCopy(
      TaskSetManager set, RegisteredExecutor executor, Cluster cluster) {
    for (Iterator<Task> stragglers = set.stragglers.iterator(); stragglers.hasNext(); ) {
      Task task = stragglers.next();
      boolean apart =
          cluster.hostCount() > 1
              ? !task.host().equals(executor.host())
              : task.executorId() != executor.id();
      if (apart && set.exclusions.allows(executor, task.index())) {
        stragglers.remove();
        return new Task.Choice(task.index(), Locality.ANY, true);
      }
    }
    return null;
  }
}
