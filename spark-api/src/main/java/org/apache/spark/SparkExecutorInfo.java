package org.apache.spark;

import java.io.Serializable;

/** An executor or the driver, as it was when the status tracker was asked. */
public interface SparkExecutorInfo extends Serializable {
  String host();

  int numRunningTasks();

  int port();

  long cacheSize();

  long totalOnHeapStorageMemory();

  default long usedOnHeapStorageMemory() {
    return cacheSize();
  }

  /** Nothing is stored off the heap. */
  default long usedOffHeapStorageMemory() {
    return 0;
  }

  default long totalOffHeapStorageMemory() {
    return 0;
  }
}
