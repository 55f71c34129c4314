package org.apache.spark;

import dev.heddle.types.bridge.ScalaSerializable;
import org.jspecify.annotations.Nullable;
import scala.Function0;

/** The companion of {@link TaskContext}. */
public final class TaskContext$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final TaskContext$ MODULE$ = new TaskContext$();

  private TaskContext$() {}

  public @Nullable TaskContext get() {
    return TaskContext.get();
  }

  public int getPartitionId() {
    return TaskContext.getPartitionId();
  }

  public <T> T withTaskContext(TaskContext context, Function0<T> work) {
    return TaskContext.withTaskContext(context, work);
  }

  public void setTaskContext(TaskContext context) {
    TaskContext.setCurrent(context);
  }

  public void unset() {
    TaskContext.setCurrent(null);
  }

  private Object readResolve() {
    return MODULE$;
  }
}
