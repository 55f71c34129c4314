package org.apache.spark.rpc;

import dev.heddle.types.bridge.ScalaSerializable;
import scala.reflect.ClassTag;

/** An endpoint that nothing can reach. */
public class RpcEndpointRef implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final String name;

  RpcEndpointRef(String name) {
    this.name = name;
  }

  public void send(Object message) {
    throw refusal();
  }

  public <T> scala.concurrent.Future<T> ask(Object message, ClassTag<T> tag) {
    throw refusal();
  }

  public <T> T askSync(Object message, ClassTag<T> tag) {
    throw refusal();
  }

  private UnsupportedOperationException refusal() {
    return new UnsupportedOperationException(
        "Heddle has neither Structured Streaming nor Spark's RPC, which "
            + name
            + " needs. Run the program on Spark.");
  }
}
