package org.apache.spark.scheduler;

import dev.heddle.api.status.Listeners;

/** Lets a library post its events among the engine's, and hear both. There is one queue. */
public class LiveListenerBus {
  private final Listeners listeners;

  public LiveListenerBus(Listeners listeners) {
    this.listeners = listeners;
  }

  public void post(SparkListenerEvent event) {
    listeners.post(event);
  }

  public void addToSharedQueue(SparkListenerInterface listener) {
    listeners.add(listener);
  }

  public void addToStatusQueue(SparkListenerInterface listener) {
    listeners.add(listener);
  }

  public void removeListener(SparkListenerInterface listener) {
    listeners.remove(listener);
  }
}
