package org.apache.spark;

import java.util.concurrent.TimeoutException;
import scala.Function0;
import scala.Function1;
import scala.Option;
import scala.concurrent.CanAwait;
import scala.concurrent.ExecutionContext;
import scala.concurrent.Future;
import scala.concurrent.Promise;
import scala.concurrent.Promise$;
import scala.concurrent.duration.Duration;
import scala.util.Failure;
import scala.util.Success;
import scala.util.Try;

/** An action as a Scala future. As on Spark, its result is made anew for each caller. */
abstract class PromisedAction<T> implements FutureAction<T> {
  private final Promise<Function0<T>> promise = Promise$.MODULE$.apply();

  /** Only the first outcome counts. */
  final void succeed(Function0<T> result) {
    promise.tryComplete(new Success<>(result));
  }

  final void fail(Throwable failure) {
    promise.tryComplete(new Failure<>(failure));
  }

  private Try<T> made(Try<Function0<T>> outcome) {
    return outcome.map(Function0::apply);
  }

  @Override
  public FutureAction<T> ready(Duration timeout, CanAwait permit)
      throws InterruptedException, TimeoutException {
    promise.future().ready(timeout, permit);
    return this;
  }

  @Override
  public T result(Duration timeout, CanAwait permit) throws InterruptedException, TimeoutException {
    return ready(timeout, permit).value().get().get();
  }

  @Override
  public boolean isCompleted() {
    return promise.isCompleted();
  }

  @Override
  public Option<Try<T>> value() {
    return promise.future().value().map(this::made);
  }

  @Override
  public <U> void onComplete(Function1<Try<T>, U> step, ExecutionContext executor) {
    promise.future().onComplete(outcome -> step.apply(made(outcome)), executor);
  }

  @Override
  public <S> Future<S> transform(Function1<Try<T>, Try<S>> step, ExecutionContext executor) {
    return promise.future().transform(outcome -> step.apply(made(outcome)), executor);
  }

  @Override
  public <S> Future<S> transformWith(Function1<Try<T>, Future<S>> step, ExecutionContext executor) {
    return promise.future().transformWith(outcome -> step.apply(made(outcome)), executor);
  }
}
