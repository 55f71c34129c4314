package dev.heddle.driver.events;

import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.task.Accumulator;
import java.util.Map;

/** An accumulator that wants to know which attempt each update came from. */
public interface AttemptAware {
  /**
   * A task that succeeded.
   *
   * @param dataset the last one of its stage
   * @param properties the local properties of its job
   */
  record Origin(Event.Task task, Node.Owner dataset, Map<String, String> properties) {}

  /** Is called after the task's copy has been merged. */
  void merged(Accumulator copy, Origin origin);
}
