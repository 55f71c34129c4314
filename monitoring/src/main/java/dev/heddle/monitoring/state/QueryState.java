package dev.heddle.monitoring.state;

import dev.heddle.driver.events.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One query of Spark's SQL. */
public final class QueryState {
  public final long id;
  public final long start;
  public final String description;

  /** Only the last ones of a long query. */
  public final Deque<Integer> jobIds = new ArrayDeque<>();

  public int jobCount;

  /** The latest, or null once it has made room for those of later queries. */
  public @Nullable String plan;

  /** 0 while it runs. */
  public long end;

  public @Nullable String failure;

  QueryState(Event.QueryStarted started) {
    id = started.queryId();
    start = started.time();
    description = Excerpts.of(started.description());
  }
}
