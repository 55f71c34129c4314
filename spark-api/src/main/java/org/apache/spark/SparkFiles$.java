package org.apache.spark;

/** The companion of {@link SparkFiles}. */
public final class SparkFiles$ {
  public static final SparkFiles$ MODULE$ = new SparkFiles$();

  private SparkFiles$() {}

  public String get(String name) {
    return SparkFiles.get(name);
  }

  public String getRootDirectory() {
    return SparkFiles.getRootDirectory();
  }
}
