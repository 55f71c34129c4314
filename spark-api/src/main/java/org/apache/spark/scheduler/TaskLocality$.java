package org.apache.spark.scheduler;

import java.util.List;
import scala.Enumeration;

/** How near a task runs to its input. */
public final class TaskLocality$ extends Enumeration {
  private static final long serialVersionUID = 1L;

  public static final TaskLocality$ MODULE$ = new TaskLocality$();

  private TaskLocality$() {
    for (String name : List.of("PROCESS_LOCAL", "NODE_LOCAL", "NO_PREF", "RACK_LOCAL", "ANY")) {
      Value(name);
    }
  }

  public Value PROCESS_LOCAL() {
    return apply(0);
  }

  public Value NODE_LOCAL() {
    return apply(1);
  }

  public Value NO_PREF() {
    return apply(2);
  }

  public Value RACK_LOCAL() {
    return apply(3);
  }

  public Value ANY() {
    return apply(4);
  }

  public boolean isAllowed(Value constraint, Value condition) {
    return condition.id() <= constraint.id();
  }
}
