package org.apache.spark;

/** One task of a barrier stage. */
public class BarrierTaskInfo {
  private final String address;

  public BarrierTaskInfo(String address) {
    this.address = address;
  }

  /** The {@code host:port} of its executor. */
  public String address() {
    return address;
  }
}
