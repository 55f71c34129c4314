package dev.heddle.api.status;

import java.util.EnumSet;
import java.util.Set;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerApplicationStart;
import org.apache.spark.scheduler.SparkListenerEnvironmentUpdate;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.SparkListenerUnpersistRDD;

/** A method of a Spark listener that Heddle calls. */
enum Callback {
  APPLICATION_START("onApplicationStart", SparkListenerApplicationStart.class),
  APPLICATION_END("onApplicationEnd", SparkListenerApplicationEnd.class),
  ENVIRONMENT_UPDATE("onEnvironmentUpdate", SparkListenerEnvironmentUpdate.class),
  EXECUTOR_ADDED("onExecutorAdded", SparkListenerExecutorAdded.class),
  EXECUTOR_REMOVED("onExecutorRemoved", SparkListenerExecutorRemoved.class),
  JOB_START("onJobStart", SparkListenerJobStart.class),
  JOB_END("onJobEnd", SparkListenerJobEnd.class),
  STAGE_SUBMITTED("onStageSubmitted", SparkListenerStageSubmitted.class),
  STAGE_COMPLETED("onStageCompleted", SparkListenerStageCompleted.class),
  TASK_START("onTaskStart", SparkListenerTaskStart.class),
  TASK_END("onTaskEnd", SparkListenerTaskEnd.class),
  UNPERSIST_RDD("onUnpersistRDD", SparkListenerUnpersistRDD.class),
  OTHER("onOtherEvent", SparkListenerEvent.class);

  private static final ClassValue<Set<Callback>> OVERRIDDEN =
      new ClassValue<>() {
        @Override
        protected Set<Callback> computeValue(Class<?> type) {
          Set<Callback> found = EnumSet.allOf(Callback.class);
          found.removeIf(callback -> !callback.isOverriddenIn(type));
          return found;
        }
      };

  private final String method;
  private final Class<?> eventType;

  Callback(String method, Class<?> eventType) {
    this.method = method;
    this.eventType = eventType;
  }

  static Set<Callback> overriddenBy(SparkListenerInterface listener) {
    return OVERRIDDEN.get(listener.getClass());
  }

  private boolean isOverriddenIn(Class<?> type) {
    try {
      return type.getMethod(method, eventType).getDeclaringClass() != SparkListenerInterface.class;
    } catch (NoSuchMethodException | LinkageError unreadable) {
      // Reflection fails if another of its methods names a missing class. Assume that it listens.
      return true;
    }
  }

  static Callback of(SparkListenerEvent event) {
    for (Callback callback : values()) {
      if (callback.eventType == event.getClass()) {
        return callback;
      }
    }
    return OTHER;
  }

  void call(SparkListenerInterface listener, SparkListenerEvent event) {
    switch (this) {
      case APPLICATION_START -> listener.onApplicationStart((SparkListenerApplicationStart) event);
      case APPLICATION_END -> listener.onApplicationEnd((SparkListenerApplicationEnd) event);
      case ENVIRONMENT_UPDATE ->
          listener.onEnvironmentUpdate((SparkListenerEnvironmentUpdate) event);
      case EXECUTOR_ADDED -> listener.onExecutorAdded((SparkListenerExecutorAdded) event);
      case EXECUTOR_REMOVED -> listener.onExecutorRemoved((SparkListenerExecutorRemoved) event);
      case JOB_START -> listener.onJobStart((SparkListenerJobStart) event);
      case JOB_END -> listener.onJobEnd((SparkListenerJobEnd) event);
      case STAGE_SUBMITTED -> listener.onStageSubmitted((SparkListenerStageSubmitted) event);
      case STAGE_COMPLETED -> listener.onStageCompleted((SparkListenerStageCompleted) event);
      case TASK_START -> listener.onTaskStart((SparkListenerTaskStart) event);
      case TASK_END -> listener.onTaskEnd((SparkListenerTaskEnd) event);
      case UNPERSIST_RDD -> listener.onUnpersistRDD((SparkListenerUnpersistRDD) event);
      case OTHER -> listener.onOtherEvent(event);
    }
  }
}
