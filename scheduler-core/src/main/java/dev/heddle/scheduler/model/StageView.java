package dev.heddle.scheduler.model;

import java.util.List;

/** A stage as those outside the scheduler see it. */
public interface StageView {
  int id();

  StageSpec spec();

  List<Integer> parentIds();
}
