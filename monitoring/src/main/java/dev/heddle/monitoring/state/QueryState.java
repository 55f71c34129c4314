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

  /** A query with very many jobs keeps only the last. */
  public final Deque<Integer> jobIds = new ArrayDeque<>();

  public int jobCount;

  /** The latest plan, or null once it has been dropped to make room for later queries' plans. */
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
