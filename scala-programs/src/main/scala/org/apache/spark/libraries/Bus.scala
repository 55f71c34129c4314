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

  /** The store is asked for by name, since a plain call would send the whole tour to Spark. */
  def storedJobs: Int = {
    val store = classOf[SparkContext].getMethod("statusStore").invoke(context)
    store.asInstanceOf[org.apache.spark.status.AppStatusStore].jobsList(null).size
  }
}
