package org.apache.spark.rpc;

/** The way by which SQL reaches the driver's file server. Heddle has no endpoints of Spark's. */
public class RpcEnv {
  public RpcEnvFileServer fileServer() {
    return (name, directory) -> directory.toURI().toString();
  }

  /** SQL sets up streaming's coordinator as soon as a program so much as lists its streams. */
  public RpcEndpointRef setupEndpoint(String name, RpcEndpoint endpoint) {
    return new RpcEndpointRef(name);
  }
}
