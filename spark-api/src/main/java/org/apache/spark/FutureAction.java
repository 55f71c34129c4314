package org.apache.spark;

import dev.heddle.types.language.Unchecked;
import java.util.concurrent.TimeoutException;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.concurrent.Await;
import scala.concurrent.CanAwait;
import scala.concurrent.Future;
import scala.concurrent.duration.Duration;

/** The result of an action that is running, and can be cancelled. */
public interface FutureAction<T> extends Future<T> {
  /** A class compiled against Spark 4 implements this form, and against Spark 3 the next. */
  default void cancel(Option<String> reason) {
    cancel();
  }

  default void cancel() {
    cancel$(this);
  }

  boolean isCancelled();

  /** An action of several jobs gives those that it has submitted so far. */
  Seq<Object> jobIds();

  @Override
  FutureAction<T> ready(Duration timeout, CanAwait permit)
      throws InterruptedException, TimeoutException;

  /** Waits for the result. A failure is the cause of a {@link SparkException}. */
  default T get() throws SparkException {
    return get$(this);
  }

  static void cancel$(FutureAction<?> action) {
    action.cancel(Option.empty());
  }

  static <T> T get$(FutureAction<T> action) throws SparkException {
    try {
      return Await.result(action, Duration.Inf());
    } catch (InterruptedException | TimeoutException e) {
      throw Unchecked.rethrow(e);
    } catch (Exception e) {
      throw new SparkException("Exception thrown in awaitResult: ", e);
    }
  }

  static void $init$(FutureAction<?> action) {}
}
