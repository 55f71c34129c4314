package dev.heddle.api.action;

import dev.heddle.api.context.Application;
import dev.heddle.api.context.LocalProperties;
import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.types.language.Unchecked;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.rdd.RDD;

/** An ordinary action, on a thread of its own that has the caller's local properties. */
public final class AsyncAction<R> extends FutureTask<R> implements JavaFutureAction<R> {
  private final List<Integer> jobIds = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Boolean> begun = new CompletableFuture<>();

  private AsyncAction(Callable<R> action) {
    super(action);
  }

  /** Returns once the first job has been submitted, and throws what kept it from that. */
  public static <R> JavaFutureAction<R> start(RDD<?> input, Callable<R> action) {
    Application application = input.application();
    String callSite = application.properties().callSite();
    AsyncAction<R> future = new AsyncAction<>(action);
    inBackground(
        () -> {
          application.properties().set(LocalProperties.CALL_SITE, callSite);
          application.watchJobs(future::submitted);
          future.run();
          future.begun.complete(true);
        });
    try {
      future.begun.get();
    } catch (ExecutionException e) {
      throw Unchecked.rethrow(Objects.requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      future.cancel(true);
      throw Unchecked.rethrow(e);
    }
    return future;
  }

  /** For an action that has no result. */
  public static JavaFutureAction<Void> startVoid(RDD<?> input, Runnable action) {
    return start(input, Executors.<Void>callable(action, null));
  }

  static void inBackground(Runnable work) {
    Daemons.start("heddle-action", work);
  }

  private void submitted(int jobId) {
    jobIds.add(jobId);
    begun.complete(true);
  }

  @Override
  protected void setException(Throwable failure) {
    begun.completeExceptionally(failure);
    super.setException(failure);
  }

  @Override
  public List<Integer> jobIds() {
    return List.copyOf(jobIds);
  }

  /** Always interrupts the waiting thread, since that is what cancels its job. */
  @Override
  public boolean cancel(boolean mayInterrupt) {
    return super.cancel(true);
  }
}
