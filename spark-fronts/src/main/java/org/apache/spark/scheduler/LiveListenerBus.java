package org.apache.spark.scheduler;

import dev.heddle.api.context.Application;
import dev.heddle.api.status.Listeners;
import dev.heddle.fronts.events.PostedEvents;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.execution.ui.SQLAppStatusListener;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** Lets a library post its events among the engine's, and hear both. Each queue has a thread. */
public class LiveListenerBus {
  private static final long WAIT_MILLIS = 10_000;

  private final Listeners listeners;
  private final Application application;

  public LiveListenerBus(Listeners listeners, Application application) {
    this.listeners = listeners;
    this.application = application;
  }

  public void post(SparkListenerEvent event) {
    PostedEvents.post(event, application);
  }

  public void addToSharedQueue(SparkListenerInterface listener) {
    addToQueue(listener, Listeners.SHARED);
  }

  public void addToStatusQueue(SparkListenerInterface listener) {
    addToQueue(listener, "appStatus");
  }

  public void addToManagementQueue(SparkListenerInterface listener) {
    addToQueue(listener, "executorManagement");
  }

  public void addToEventLogQueue(SparkListenerInterface listener) {
    addToQueue(listener, "eventLog");
  }

  public void addToQueue(SparkListenerInterface listener, String queue) {
    listeners.add(listener, queue, listener.getClass() == SQLAppStatusListener.class);
  }

  public void removeListener(SparkListenerInterface listener) {
    listeners.remove(listener);
  }

  public List<SparkListenerInterface> listeners() {
    return listeners.all();
  }

  public <T extends SparkListenerInterface> Seq<T> findListenersByClass(ClassTag<T> type) {
    return ScalaCollections.list(
        listeners().stream()
            .filter(listener -> listener.getClass() == type.runtimeClass())
            .<T>map(Unchecked::cast)
            .toList());
  }

  public void waitUntilEmpty() throws TimeoutException, InterruptedException {
    waitUntilEmpty(WAIT_MILLIS);
  }

  public void waitUntilEmpty(long millis) throws TimeoutException, InterruptedException {
    if (!application.driver().events().awaitQuiet(millis)) {
      throw new TimeoutException("The event queue is not empty after " + millis + " ms.");
    }
  }
}
