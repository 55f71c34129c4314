package dev.heddle.scheduler.task;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.model.SchedulerBackend;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells the cluster manager where the input of the waiting tasks is, while more executors are
 * expected. Counting visits every task, so it is done only when the stages or the executors wanted
 * change.
 */
final class HostDemand {
  private final Cluster cluster;
  private final SchedulerBackend backend;
  private Map<String, Integer> published = Map.of();
  private int containersWanted;
  private boolean stale;

  HostDemand(Cluster cluster, SchedulerBackend backend) {
    this.cluster = cluster;
    this.backend = backend;
  }

  /** A stage has begun or ended, or an executor is lost. */
  void changed() {
    stale = true;
  }

  void publish(Collection<TaskSetManager> stages) {
    if (!stale && containersWanted == cluster.containersWanted()) {
      return;
    }
    stale = false;
    containersWanted = cluster.containersWanted();
    Map<String, Integer> tasksByHost = new HashMap<>();
    if (containersWanted > cluster.executors().size()) {
      stages.forEach(stage -> stage.pending().countByInputHost(tasksByHost));
    }
    if (!tasksByHost.equals(published)) {
      published = Map.copyOf(tasksByHost);
      backend.preferHosts(published);
    }
  }
}
