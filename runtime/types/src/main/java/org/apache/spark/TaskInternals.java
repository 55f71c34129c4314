package org.apache.spark;

/** A seam: beside a Spark home, it gives a task what Spark's libraries ask of one. */
public abstract class TaskInternals {
  protected void prepareLibraries() {}

  public void showInputFile(String path, long start, long length) {}

  public void forgetInputFile() {}

  protected void releaseLibraries() {}
}
