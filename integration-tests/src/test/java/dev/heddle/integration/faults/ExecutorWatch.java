package dev.heddle.integration.faults;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;

/** Lets a program wait for executors to come and go. */
final class ExecutorWatch extends SparkListener {
  final Semaphore arrivals = new Semaphore(0);
  final BlockingQueue<String> reasonsForLeaving = new LinkedBlockingQueue<>();

  static ExecutorWatch on(JavaSparkContext sc) {
    ExecutorWatch watch = new ExecutorWatch();
    sc.sc().addSparkListener(watch);
    return watch;
  }

  @Override
  public void onExecutorAdded(SparkListenerExecutorAdded event) {
    arrivals.release();
  }

  @Override
  public void onExecutorRemoved(SparkListenerExecutorRemoved event) {
    reasonsForLeaving.add(event.reason());
  }
}
