package org.apache.spark;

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

  /** Submits the job. The result is asked for once the handler has had every partition's. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public <R, P> SimpleFutureAction(
      RDD<R> rdd,
      int[] partitions,
      PartitionAction<R, P> action,
      JobHandle.ResultHandler<P> handler,
      Function0<T> result) {
    JobHandle<P> submitted = rdd.application().submit(rdd.node(), partitions, action);
    this.job = submitted;
    submitted
        .awaitOn(rdd.application().background(), handler)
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
