package dev.heddle.monitoring.state;

import dev.heddle.driver.JobProperties;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.text.Terminal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The running queries, and the latest that have ended. */
public final class Queries {
  private static final int JOBS_OF_QUERY = 100;
  private static final int CHARACTERS_OF_PLAN = 100_000;

  /** The limit for the plans of all ended queries together. */
  private static final int CHARACTERS_OF_PLANS = 1_000_000;

  private final Map<Long, QueryState> running = new LinkedHashMap<>();
  private final Deque<QueryState> ended = new ArrayDeque<>();
  private final Deque<QueryState> endedWithPlan = new ArrayDeque<>();
  private int characters;
  private int count;

  public int count() {
    return count;
  }

  public List<QueryState> all() {
    return Stream.concat(ended.stream(), running.values().stream()).toList();
  }

  void apply(Event event) {
    if (event instanceof Event.QueryStarted started) {
      count++;
      running.put(started.queryId(), new QueryState(started));
      plan(started.queryId(), started.plan());
    } else if (event instanceof Event.QueryReplanned replanned) {
      plan(replanned.queryId(), replanned.plan());
    } else if (event instanceof Event.JobStarted started) {
      jobStarted(started);
    } else if (event instanceof Event.QueryEnded last) {
      end(last.queryId(), last.time(), last.failure());
    } else if (event instanceof Event.ApplicationEnded) {
      List.copyOf(running.keySet()).forEach(id -> end(id, event.time(), Status.CUT_SHORT));
    }
  }

  private void plan(long id, String plan) {
    QueryState query = running.get(id);
    if (query != null) {
      query.plan = Terminal.shorten(plan, CHARACTERS_OF_PLAN);
    }
  }

  private void jobStarted(Event.JobStarted started) {
    QueryState query = running.get(JobProperties.query(started.properties()));
    if (query != null) {
      query.jobCount++;
      query.jobIds.add(started.jobId());
      if (query.jobIds.size() > JOBS_OF_QUERY) {
        query.jobIds.remove();
      }
    }
  }

  private void end(long id, long time, @Nullable String failure) {
    QueryState query = running.remove(id);
    if (query == null) {
      return;
    }
    query.end = time;
    query.failure = failure == null ? null : Excerpts.ofTrace(failure);
    ended.add(query);
    if (ended.size() > Excerpts.HISTORY) {
      ended.remove();
    }
    endedWithPlan.add(query);
    characters += Objects.requireNonNull(query.plan).length();
    while (characters > CHARACTERS_OF_PLANS || endedWithPlan.size() > Excerpts.HISTORY) {
      QueryState oldest = endedWithPlan.remove();
      characters -= Objects.requireNonNull(oldest.plan).length();
      oldest.plan = null;
    }
  }
}
