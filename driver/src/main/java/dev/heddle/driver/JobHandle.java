package dev.heddle.driver;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.codec.Pages;
import dev.heddle.dataflow.task.Codecs;
import dev.heddle.driver.events.EventBus;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.types.bridge.ScalaRelease;
import dev.heddle.types.language.Unchecked;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.spark.FailureInternals;
import org.apache.spark.SparkException;
import org.apache.spark.SparkThrowable;
import org.jspecify.annotations.Nullable;

/**
 * A submitted job. Its results are read, and accumulators updated, only on a thread that awaits it,
 * so some thread must. Thread-safe.
 */
public final class JobHandle<R> {
  /** Receives each partition's result exactly once, in no particular order. */
  public interface ResultHandler<R> {
    /** The index is a position in the job's list of partitions. If it throws, the job fails. */
    void accept(int index, R result) throws Exception;
  }

  private final Job job;
  private final Jobs jobs;
  private final Codecs codecs;
  private final EventBus bus;
  private final String callSite;

  /** Held while results are handled, so that no thread returns before the last has been. */
  private final ReentrantLock handling = new ReentrantLock();

  private volatile @Nullable Throwable thrown;

  JobHandle(Job job, Jobs jobs, Codecs codecs, EventBus bus, String callSite) {
    this.callSite = callSite;
    this.bus = bus;
    this.job = job;
    this.jobs = jobs;
    this.codecs = codecs;
  }

  public int id() {
    return job.id();
  }

  /**
   * Waits for the job's end, and throws an undeclared {@link SparkException} if it failed. An
   * interrupt leaves the job running.
   */
  public void await(ResultHandler<R> handler) throws InterruptedException {
    await(handler, Duration.ofNanos(Long.MAX_VALUE));
  }

  /** Returns false if the time ran out first. A later call goes on with the remaining results. */
  public boolean await(ResultHandler<R> handler, Duration timeout) throws InterruptedException {
    long limit = TimeUnit.NANOSECONDS.convert(timeout);
    long start = System.nanoTime();
    if (!handling.tryLock(limit, TimeUnit.NANOSECONDS)) {
      return false;
    }
    try {
      while (thrown == null) {
        boolean news = job.awaitNews(limit - (System.nanoTime() - start));
        boolean ended = job.hasEnded();
        if (handle(handler) && ended) {
          Failure failure = job.failure();
          if (failure == null) {
            return true;
          }
          // Let monitoring explain the failure before the program prints its stack trace.
          bus.catchUp();
          thrown = exceptionFor(failure, codecs.closures());
        } else if (!news) {
          return false;
        }
      }
      throw Unchecked.rethrow(thrown);
    } finally {
      handling.unlock();
    }
  }

  /**
   * Awaits the job with no thread of its own: the executor, which must run one thing at a time,
   * handles what has come whenever there is news. It also completes the future.
   */
  public CompletableFuture<Boolean> awaitOn(Executor executor, ResultHandler<R> handler) {
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    Runnable catchUp =
        () -> {
          try {
            if (await(handler, Duration.ZERO)) {
              ended.complete(true);
            }
          } catch (Throwable failure) {
            ended.completeExceptionally(failure);
          }
        };
    job.watch(() -> executor.execute(catchUp));
    return ended;
  }

  /** Returns false if the handler threw. */
  private boolean handle(ResultHandler<R> handler) {
    try {
      jobs.mergeAccumulators();
      for (Job.Result result = job.nextResult(); result != null; result = job.nextResult()) {
        handler.accept(
            result.index(), Unchecked.cast(Pages.decode(result.pages(), codecs.records())));
      }
      return true;
    } catch (Throwable error) {
      job.discardResults();
      cancel("because handling a result on the driver failed");
      String message =
          error instanceof OutOfMemoryError
              ? IncomingResults.doNotFit(callSite)
              : "Execution error: " + error;
      thrown = new SparkException(message, error);
      return false;
    }
  }

  /** As on Spark 4, a task's error is not wrapped if it names an error condition, as SQL's do. */
  static Throwable exceptionFor(Failure failure, Codec closures) {
    Throwable cause = cause(failure, closures);
    if (!ScalaRelease.IS_2_12
        && cause instanceof Exception
        && cause instanceof SparkThrowable named) {
      String condition = named.getErrorClass();
      if (condition != null && !condition.startsWith("INTERNAL_ERROR")) {
        return cause;
      }
    }
    Failure.Cancelled cancelled = failure.cancelled();
    return cancelled == null
        ? new SparkException(failure.message(), cause)
        : FailureInternals.ofCancelledJob(failure.message(), cancelled.jobId(), cancelled.reason());
  }

  private static @Nullable Throwable cause(Failure failure, Codec closures) {
    byte[] serialized = failure.cause();
    try {
      return serialized == null ? null : closures.<Throwable>decode(serialized);
    } catch (Exception | LinkageError unreadable) {
      // The failure's message has the text of the exception.
      return null;
    }
  }

  /** Whether the job has succeeded or failed. Results may remain to be awaited. */
  public boolean isDone() {
    return job.hasEnded();
  }

  /** Cancels the job without waiting. The reason, if any, ends the message "Job 1 cancelled". */
  public void cancel(String reason) {
    jobs.cancel(candidate -> candidate == job, reason);
  }
}
