package org.apache.spark;

import dev.heddle.api.context.Arguments;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeoutException;
import org.apache.spark.rdd.RDD;
import scala.Function0;
import scala.Function1;
import scala.Function2;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.concurrent.CanAwait;
import scala.concurrent.ExecutionContext;
import scala.concurrent.Future;
import scala.concurrent.duration.Duration;
import scala.runtime.BoxedUnit;
import scala.util.Failure;

/** An action of any number of jobs. */
public class ComplexFutureAction<T> extends PromisedAction<T> {
  private static final String CANCELLED = "Action has been cancelled";

  /** The newest is first. */
  private final Deque<FutureAction<?>> jobs = new ConcurrentLinkedDeque<>();

  private volatile boolean cancelled;

  public ComplexFutureAction(Function1<JobSubmitter, Future<T>> run) {
    run.apply(this::submit)
        .onComplete(
            outcome -> {
              if (outcome instanceof Failure<T> failure) {
                fail(failure.exception());
              } else {
                succeed(outcome::get);
              }
              return BoxedUnit.UNIT;
            },
            ExecutionContext.fromExecutor(Runnable::run));
  }

  private synchronized <E, U, R> FutureAction<R> submit(
      RDD<E> rdd,
      Function1<Iterator<E>, U> function,
      Seq<Object> partitions,
      Function2<Object, U, BoxedUnit> handler,
      Function0<R> result) {
    if (isCancelled()) {
      throw Arguments.failure(CANCELLED);
    }
    FutureAction<R> job = rdd.context().submitJob(rdd, function, partitions, handler, result);
    jobs.push(job);
    return job;
  }

  @Override
  public synchronized void cancel(Option<String> reason) {
    cancelled = true;
    fail(new SparkException(CANCELLED));
    jobs.forEach(job -> job.cancel(reason));
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public Seq<Object> jobIds() {
    return ScalaCollections.list(
        jobs.stream().flatMap(job -> ScalaCollections.toJava(job.jobIds()).stream()).toList());
  }

  @Override
  public ComplexFutureAction<T> ready(Duration timeout, CanAwait permit)
      throws InterruptedException, TimeoutException {
    super.ready(timeout, permit);
    return this;
  }
}
