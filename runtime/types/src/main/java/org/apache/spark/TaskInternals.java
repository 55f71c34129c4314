package org.apache.spark;

/**
 * A seam. With Spark's libraries, {@code spark-fronts} replaces it with a class that gives a task
 * what those libraries need.
 */
public abstract class TaskInternals {
  protected void prepareLibraries() {}

  public void showInputFile(String path, long start, long length) {}

  public void forgetInputFile() {}

  protected void releaseLibraries() {}
}
