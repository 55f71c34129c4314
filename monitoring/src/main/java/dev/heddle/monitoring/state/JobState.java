package dev.heddle.monitoring.state;

import dev.heddle.driver.JobProperties;
import dev.heddle.driver.events.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One job. */
public final class JobState {
  public final int id;
  public final long start;
  public final @Nullable String description;
  public final @Nullable String group;
  public final @Nullable Long queryId;

  /** In the order of their ids. A job with very many stages keeps only the last. */
  public final List<Event.Stage> stages = new ArrayList<>();

  /** 0 while it runs. */
  public long end;

  public @Nullable String failure;

  JobState(Event.JobStarted started) {
    id = started.jobId();
    start = started.time();
    queryId = JobProperties.query(started.properties());
    description = property(started, JobProperties.DESCRIPTION);
    group = property(started, JobProperties.GROUP);
    Map<Integer, Event.Stage> byId = new TreeMap<>();
    for (Event.Stage stage : started.stages()) {
      byId.put(stage.id(), Excerpts.of(stage));
      Excerpts.keepLast(byId, Excerpts.STAGES_OF_JOB);
    }
    stages.addAll(byId.values());
  }

  private static @Nullable String property(Event.JobStarted started, String key) {
    String given = started.properties().get(key);
    return given == null ? null : Excerpts.of(given);
  }

  public Status status() {
    return Status.of(end, failure);
  }

  /** A cancelled job has not failed. */
  public boolean hasFailed() {
    return failure != null && status() == Status.FAILED;
  }
}
