package org.apache.spark.libraries

import org.apache.spark.SparkContext
import org.apache.spark.scheduler.{SparkListener, SparkListenerEvent, SparkListenerInterface}
import org.apache.spark.util.{AccumulatorContext, AccumulatorV2}

object Bus {
  type Listener = SparkListenerInterface
}

/** What a program can ask of the listener bus only from within Spark's package. */
final class Bus(context: SparkContext) {
  def drain(): Unit = context.listenerBus.waitUntilEmpty(90000)

  def drain(millis: Long): Unit = context.listenerBus.waitUntilEmpty(millis)

  def post(event: SparkListenerEvent): Unit = context.listenerBus.post(event)

  def add(listener: SparkListener, queue: String): Unit =
    context.listenerBus.addToQueue(listener, queue)

  def has(listener: SparkListener): Boolean = context.listenerBus.listeners.contains(listener)

  def accumulator(id: Long): Option[AccumulatorV2[_, _]] = AccumulatorContext.get(id)

  def storedJobs: Int = context.statusStore.jobsList(null).size
}
