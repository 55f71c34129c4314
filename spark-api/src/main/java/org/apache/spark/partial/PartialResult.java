package org.apache.spark.partial;

import dev.heddle.types.language.Unchecked;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import scala.Function1;
import scala.runtime.BoxedUnit;

/** An early estimate, and the exact value that follows it. */
public class PartialResult<R> {
  private final R initial;
  private final boolean initialIsFinal;
  private final CompletableFuture<R> exact = new CompletableFuture<>();

  public PartialResult(R initial, boolean isFinal) {
    this.initial = initial;
    this.initialIsFinal = isFinal;
    if (isFinal) {
      exact.complete(initial);
    }
  }

  public R initialValue() {
    return initial;
  }

  public boolean isInitialValueFinal() {
    return initialIsFinal;
  }

  /** Waits for the job, and throws what made it fail. */
  public R getFinalValue() {
    try {
      return exact.get();
    } catch (ExecutionException | InterruptedException e) {
      throw Unchecked.rethrow(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  public PartialResult<R> onComplete(Function1<R, BoxedUnit> handler) {
    exact.thenAccept(handler::apply);
    return this;
  }

  public void onFail(Function1<Exception, BoxedUnit> handler) {
    exact.whenComplete(
        (value, failure) -> {
          if (failure instanceof Exception exception) {
            handler.apply(exception);
          }
        });
  }

  public <T> PartialResult<T> map(Function1<R, T> function) {
    PartialResult<T> mapped = new PartialResult<>(function.apply(initial), initialIsFinal);
    exact
        .thenApply(function::apply)
        .whenComplete(
            (value, failure) -> {
              if (failure == null) {
                mapped.exact.complete(value);
              } else {
                mapped.exact.completeExceptionally(
                    Objects.requireNonNullElse(failure.getCause(), failure));
              }
            });
    return mapped;
  }

  public void setFinalValue(R value) {
    exact.complete(value);
  }

  public void setFailure(Exception failure) {
    exact.completeExceptionally(failure);
  }

  @Override
  public String toString() {
    return exact.isDone() && !exact.isCompletedExceptionally()
        ? "(final: " + exact.join() + ")"
        : "(partial: " + initial + ")";
  }
}
