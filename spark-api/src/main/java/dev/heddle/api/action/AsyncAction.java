package dev.heddle.api.action;

import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.FutureAction;
import org.apache.spark.api.java.JavaFutureAction;
import scala.concurrent.Await;
import scala.concurrent.duration.Duration;
import scala.runtime.BoxedUnit;
import scala.util.Failure;
import scala.util.Try;

/** An asynchronous action, as a Java future. */
public final class AsyncAction<R> implements JavaFutureAction<R> {
  private final FutureAction<?> action;

  /** A result of Scala's {@code ()} becomes null. */
  public AsyncAction(FutureAction<?> action) {
    this.action = action;
  }

  @Override
  public List<Integer> jobIds() {
    return ScalaCollections.toJava(action.jobIds()).stream().map(Integer.class::cast).toList();
  }

  @Override
  public synchronized boolean cancel(boolean mayInterrupt) {
    if (isDone()) {
      return false;
    }
    action.cancel();
    return true;
  }

  @Override
  public boolean isCancelled() {
    return action.isCancelled();
  }

  @Override
  public boolean isDone() {
    return action.isCancelled() || action.isCompleted();
  }

  @Override
  public R get() throws InterruptedException, ExecutionException {
    try {
      return get(Duration.Inf());
    } catch (TimeoutException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public R get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return get(Duration.fromNanos(Math.max(0, unit.toNanos(timeout))));
  }

  private R get(Duration timeout)
      throws InterruptedException, ExecutionException, TimeoutException {
    Await.ready(action, timeout);
    Try<?> outcome = action.value().get();
    if (!(outcome instanceof Failure<?> failure)) {
      return Unchecked.cast(outcome.get() instanceof BoxedUnit ? null : outcome.get());
    }
    if (isCancelled()) {
      throw Unchecked.rethrow(
          new CancellationException("Job cancelled").initCause(failure.exception()));
    }
    throw new ExecutionException("Exception thrown by job", failure.exception());
  }
}
