package org.apache.spark.rpc;

import java.io.File;

/** Names the driver's files, so that a session can pass them to {@code addJar} and the like. */
public interface RpcEnvFileServer {
  /** Gives the directory's address. */
  String addDirectoryIfAbsent(String name, File directory);
}
