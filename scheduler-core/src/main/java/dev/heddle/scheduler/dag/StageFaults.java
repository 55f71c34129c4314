package dev.heddle.scheduler.dag;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What {@link Recovery} has counted against a stage since it last completed or was aborted. */
final class StageFaults {
  /** For each attempt, the executor it could not fetch from. */
  final List<Integer> unreachableExecutors = new ArrayList<>();

  /** By task index, how many executors fell silent while running it. Rollbacks keep these. */
  final Map<Integer, Integer> silences = new HashMap<>();

  int brokenBarriers;
  int replacedExecutors;
  int cacheMisses;
}
