package org.apache.spark;

import dev.heddle.api.context.Application;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.driver.JobHandle;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.rdd.RDD;
import scala.Function0;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.concurrent.CanAwait;
import scala.concurrent.duration.Duration;

/** An action of one job. As on Spark, it writes no checkpoints. */
public class SimpleFutureAction<T> extends PromisedAction<T> {
  private final JobHandle<?> job;
  private volatile boolean cancelled;

  /** Submits the job. {@code result} is called once the handler has had every partition's. */
  public <R, P> SimpleFutureAction(
      RDD<R> rdd,
      int[] partitions,
      PartitionAction<R, P> action,
      JobHandle.ResultHandler<P> handler,
      Function0<T> result) {
    this(
        rdd.application(),
        rdd.application().submit(rdd.node(), partitions, action),
        handler,
        result);
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  <P> SimpleFutureAction(
      Application application,
      JobHandle<P> submitted,
      JobHandle.ResultHandler<P> handler,
      Function0<T> result) {
    this.job = submitted;
    submitted
        .awaitOn(application.background(), handler)
        .whenComplete(
            (ended, failure) -> {
              if (failure == null) {
                succeed(result);
              } else {
                fail(failure);
              }
            });
  }

  @Override
  public void cancel(Option<String> reason) {
    cancelled = true;
    job.cancel(reason.isEmpty() ? "" : reason.get());
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public Seq<Object> jobIds() {
    return ScalaCollections.list(List.of(job.id()));
  }

  @Override
  public SimpleFutureAction<T> ready(Duration timeout, CanAwait permit)
      throws InterruptedException, TimeoutException {
    super.ready(timeout, permit);
    return this;
  }
}
