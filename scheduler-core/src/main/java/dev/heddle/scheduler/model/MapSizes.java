package dev.heddle.scheduler.model;

/** How much one map task of a measured shuffle sent. */
public interface MapSizes {
  /** Adds the task's bytes for each reducer to the totals, and returns its number of records. */
  long addTo(long[] bytesByReducer);

  long bytesFor(int reducer);
}
