package org.apache.spark.broadcast;

import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** A read-only value that is sent once to each executor, not with each task. */
public abstract class Broadcast<T> implements Serializable {
  private static final long serialVersionUID = 1L;
  private final long id;
  private transient volatile boolean destroyed;

  public Broadcast(long id, @Nullable ClassTag<T> tag) {
    this.id = id;
  }

  public long id() {
    return id;
  }

  public T value() {
    assertValid();
    return getValue();
  }

  public abstract T getValue();

  public abstract void doUnpersist(boolean blocking);

  public abstract void doDestroy(boolean blocking);

  public boolean isValid() {
    return !destroyed;
  }

  public void assertValid() {
    if (destroyed) {
      throw Unchecked.rethrow(
          new SparkException("Attempted to use " + this + " after it was destroyed"));
    }
  }

  public void unpersist() {
    unpersist(false);
  }

  /** Drops the executors' copies; a later task fetches the value again. */
  public void unpersist(boolean blocking) {
    assertValid();
    doUnpersist(blocking);
  }

  public void destroy() {
    destroy(false);
  }

  /** Drops every copy, for good. */
  public void destroy(boolean blocking) {
    assertValid();
    destroyed = true;
    doDestroy(blocking);
  }

  @Override
  public String toString() {
    return "Broadcast(" + id + ")";
  }
}
