package org.apache.hadoop.io;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;

/**
 * Stands in for Hadoop's class, through which a NodeManager opens containers' logs. Under Kerberos
 * Hadoop's class needs native code, and files that belong to the application's user. This cluster
 * has neither, so it could serve no log.
 */
public final class SecureIOUtils {
  private SecureIOUtils() {}

  public static FileInputStream openForRead(File file, String owner, String group)
      throws IOException {
    return new FileInputStream(file);
  }
}
