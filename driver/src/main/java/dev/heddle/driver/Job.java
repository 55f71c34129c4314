package dev.heddle.driver;

import dev.heddle.driver.events.Event;
import dev.heddle.scheduler.model.Failure;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What passes from the scheduler's thread to the thread that awaits a job. */
final class Job {
  record Result(int index, List<byte[]> pages) {}

  private final int id;
  private final Map<String, String> properties;
  private final Queue<Result> results = new ConcurrentLinkedQueue<>();
  private final Semaphore news = new Semaphore(0);
  private volatile Runnable watcher = () -> {};
  private volatile boolean ended;
  private volatile Event.@Nullable JobStarted announcement;
  private volatile @Nullable Failure failure;

  /** Keeps the job's shuffles, caches and broadcasts from being freed while it runs. */
  @SuppressWarnings("UnusedVariable")
  private @Nullable Object lineage;

  Job(int id, Map<String, String> properties, Object lineage) {
    this.id = id;
    this.properties = properties;
    this.lineage = lineage;
  }

  int id() {
    return id;
  }

  Map<String, String> properties() {
    return properties;
  }

  void started(Event.JobStarted event) {
    announcement = event;
  }

  /** Null unless the job is running. */
  Event.@Nullable JobStarted announcement() {
    return announcement;
  }

  /** Wakes no one, so that a batch of results costs one {@link #announce}. */
  void addResult(int index, List<byte[]> pages) {
    results.add(new Result(index, pages));
  }

  void announce() {
    news.release();
    watcher.run();
  }

  /** Sets what to run when there is news. It must not block, and also runs once straight away. */
  void watch(Runnable given) {
    watcher = given;
    given.run();
  }

  /** Ends the job. Only the first call counts. */
  synchronized void end(@Nullable Failure cause) {
    if (!ended) {
      failure = cause;
      lineage = null;
      announcement = null;
      if (cause != null) {
        discardResults();
      }
      ended = true;
      announce();
    }
  }

  /** Waits for a result or the job's end. Returns false if neither came in time. */
  boolean awaitNews(long nanos) throws InterruptedException {
    if (ended) {
      return true;
    }
    boolean arrived = nanos > 0 && news.tryAcquire(nanos, TimeUnit.NANOSECONDS);
    news.drainPermits();
    return arrived;
  }

  @Nullable Result nextResult() {
    return results.poll();
  }

  void discardResults() {
    results.clear();
  }

  boolean hasEnded() {
    return ended;
  }

  @Nullable Failure failure() {
    return failure;
  }
}
