package dev.heddle.scheduler.model;

import java.util.List;

/** A stage as those outside the scheduler see it. */
public interface StageView {
  int id();

  SchedulableStage spec();

  List<Integer> parentIds();
}
