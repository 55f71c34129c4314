package org.apache.spark.broadcast;

import java.io.Serializable;

/** A read-only value that reaches each executor once, not once a task. */
public abstract class Broadcast<T> implements Serializable {
  private static final long serialVersionUID = 1L;
  private final long id;

  protected Broadcast(long id) {
    this.id = id;
  }

  public long id() {
    return id;
  }

  public abstract T value();

  public T getValue() {
    return value();
  }

  public abstract boolean isValid();

  public void unpersist() {
    unpersist(false);
  }

  /** Drops the executors' copies; a later task fetches the value again. */
  public abstract void unpersist(boolean blocking);

  public void destroy() {
    destroy(false);
  }

  /** Drops every copy, for good. */
  public abstract void destroy(boolean blocking);

  @Override
  public String toString() {
    return "Broadcast(" + id + ")";
  }
}
