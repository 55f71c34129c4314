package org.apache.spark.scheduler;

import java.util.List;
import scala.Enumeration;

/** How jobs share the slots of a pool. */
public final class SchedulingMode$ extends Enumeration {
  private static final long serialVersionUID = 1L;

  public static final SchedulingMode$ MODULE$ = new SchedulingMode$();

  private SchedulingMode$() {
    for (String name : List.of("FAIR", "FIFO", "NONE")) {
      Value(name);
    }
  }

  public Value FAIR() {
    return apply(0);
  }

  public Value FIFO() {
    return apply(1);
  }

  public Value NONE() {
    return apply(2);
  }
}
