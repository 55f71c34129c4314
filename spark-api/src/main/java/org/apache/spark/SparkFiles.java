package org.apache.spark;

import dev.heddle.bootstrap.loading.ApplicationFiles;
import java.io.File;

/** Finds the files that came with the application, on the driver and in tasks. */
public final class SparkFiles {
  private SparkFiles() {}

  public static String get(String name) {
    return new File(getRootDirectory(), name).getAbsolutePath();
  }

  public static String getRootDirectory() {
    return ApplicationFiles.root().toString();
  }
}
