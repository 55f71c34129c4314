package org.apache.spark.rpc;

/** Gives SQL the driver's file server. Heddle has none of Spark's RPC endpoints. */
public class RpcEnv {
  public RpcEnvFileServer fileServer() {
    return (name, directory) -> directory.toURI().toString();
  }

  /** Must not fail: SQL sets up streaming's coordinator even to list a program's streams. */
  public RpcEndpointRef setupEndpoint(String name, RpcEndpoint endpoint) {
    return new RpcEndpointRef(name);
  }
}
