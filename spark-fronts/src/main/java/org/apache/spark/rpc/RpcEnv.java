package org.apache.spark.rpc;

/** The way by which SQL reaches the driver's file server. Heddle has no endpoints of Spark's. */
public class RpcEnv {
  public RpcEnvFileServer fileServer() {
    return (name, directory) -> directory.toURI().toString();
  }
}
