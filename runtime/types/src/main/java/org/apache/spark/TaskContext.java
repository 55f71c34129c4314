package org.apache.spark;

import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import dev.heddle.types.task.Accumulator;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.apache.spark.util.TaskInterruptListener;
import org.jspecify.annotations.Nullable;
import scala.Function0;
import scala.Function1;
import scala.Function2;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.math.BigDecimal;
import scala.runtime.BoxedUnit;

/** What a running task can learn about itself. */
public abstract class TaskContext extends TaskInternals implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final ThreadLocal<@Nullable TaskContext> CURRENT = new ThreadLocal<>();

  /** The task on this thread, or null outside a task. */
  public static @Nullable TaskContext get() {
    return CURRENT.get();
  }

  /** The partition of the task on this thread, or 0 outside a task. */
  public static int getPartitionId() {
    TaskContext current = get();
    return current == null ? 0 : current.partitionId();
  }

  /** Runs the work as part of a task, on a thread of the program's own. */
  public static <T> T withTaskContext(TaskContext context, Function0<T> work) {
    setCurrent(context);
    try {
      return work.apply();
    } finally {
      setCurrent(null);
    }
  }

  protected static void setCurrent(@Nullable TaskContext context) {
    CURRENT.set(context);
  }

  public abstract boolean isCompleted();

  public abstract boolean isFailed();

  public abstract boolean isInterrupted();

  public abstract void killTaskIfInterrupted();

  /** Listeners run in reverse order of addition, however the task ends. */
  public abstract TaskContext addTaskCompletionListener(TaskCompletionListener listener);

  public <U> TaskContext addTaskCompletionListener(Function1<TaskContext, U> listener) {
    return addTaskCompletionListener((TaskCompletionListener) listener::apply);
  }

  public abstract TaskContext addTaskFailureListener(TaskFailureListener listener);

  public TaskContext addTaskFailureListener(Function2<TaskContext, Throwable, BoxedUnit> listener) {
    return addTaskFailureListener((TaskFailureListener) listener::apply);
  }

  public abstract TaskContext addTaskInterruptListener(TaskInterruptListener listener);

  public TaskContext addTaskInterruptListener(Function2<TaskContext, String, BoxedUnit> listener) {
    return addTaskInterruptListener((TaskInterruptListener) listener::apply);
  }

  /** Runs the failure listeners now, before the caller cleans up and throws the error on. */
  public abstract void markTaskFailed(Throwable error);

  /** The resource is closed when the task ends. */
  public <T extends Closeable> T createResourceUninterruptibly(Function0<T> creation) {
    T resource = creation.apply();
    addTaskCompletionListener(
        (TaskCompletionListener)
            task -> {
              try {
                resource.close();
              } catch (IOException e) {
                throw Unchecked.rethrow(e);
              }
            });
    return resource;
  }

  public abstract int stageId();

  public abstract int stageAttemptNumber();

  public abstract int partitionId();

  public abstract int numPartitions();

  public abstract int attemptNumber();

  public abstract long taskAttemptId();

  public int cpus() {
    return cpuAmount().intValue();
  }

  public abstract BigDecimal cpuAmount();

  /** Empty, since a setting that asks for custom resources is refused. */
  public scala.collection.immutable.Map<String, ResourceInformation> resources() {
    return ScalaCollections.map(resourcesJMap());
  }

  public Map<String, ResourceInformation> resourcesJMap() {
    return Map.of();
  }

  /** The figures go on changing while the task runs. */
  public abstract TaskMetrics taskMetrics();

  public Seq<Object> getMetricsSources(String name) {
    return ScalaCollections.list(metricsSources(name));
  }

  /** The sources of metrics that this process has registered under the name. */
  protected List<Object> metricsSources(String name) {
    return List.of();
  }

  public abstract Option<String> getKillReason();

  public abstract @Nullable String getLocalProperty(String key);

  public abstract Properties getLocalProperties();

  public abstract void registerAccumulator(Accumulator accumulator);
}
