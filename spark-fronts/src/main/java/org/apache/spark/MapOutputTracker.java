package org.apache.spark;

import scala.collection.Iterator;

/** The type under which SQL finds the {@link MapOutputTrackerMaster}. */
public abstract class MapOutputTracker {
  /** Delta calls this in order to fetch a shuffle's blocks by itself. */
  public Iterator<Object> getMapSizesByExecutorId(
      int shuffleId, int firstMap, int endMap, int firstReducer, int endReducer) {
    throw new UnsupportedOperationException(
        "Heddle's shuffles have no blocks that a library could fetch. For Delta's optimized writes,"
            + " set spark.databricks.delta.optimizeWrite.enabled=false, and give no writer the option"
            + " optimizeWrite.");
  }
}
