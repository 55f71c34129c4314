package org.apache.spark;

import java.io.Serializable;

/** An executor or the driver, as it was when the status tracker was asked. */
public interface SparkExecutorInfo extends Serializable {
  String host();

  int numRunningTasks();
}
