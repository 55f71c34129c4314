package dev.heddle.protocol.message;

/** One direction of the connection between the driver and an executor. Thread-safe. */
public interface Link<M> {
  /** Does not block. Messages arrive in order, until the link is closed. */
  void send(M message);

  /**
   * Ends the connection.
   *
   * @param orderly true when the sender meant to, and false when the connection broke
   */
  void close(boolean orderly, String reason);
}
