package dev.heddle.api.status;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventBus;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Spark listeners that share a thread. A slow listener holds up neither monitoring nor another
 * queue. Only the event bus's thread changes the members and offers events.
 */
final class ListenerQueue {
  private record Delivery(
      List<SparkListenerInterface> hearers,
      Callback callback,
      SparkListenerEvent event,
      Event source) {}

  private static final ThreadLocal<Event> BEING_HEARD = new ThreadLocal<>();

  private final String name;
  private final ThreadPoolExecutor thread;
  private final AtomicInteger backlog = new AtomicInteger();
  private final Map<Callback, List<SparkListenerInterface>> hearers = new EnumMap<>(Callback.class);
  private List<Delivery> batch = new ArrayList<>();
  private boolean hasDropped;
  private volatile long threadId = -1;

  /** As on Spark, the thread inherits the caller's local properties and active session. */
  ListenerQueue(String name, ClassLoader loader) {
    this.name = name;
    thread =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            work -> {
              Thread made = Daemons.of("spark-listener-group-" + name, work);
              made.setContextClassLoader(loader);
              threadId = made.getId();
              return made;
            },
            new ThreadPoolExecutor.DiscardPolicy());
    thread.prestartCoreThread();
  }

  /** What the listener on this thread is being told of, or null. */
  static @Nullable Event beingHeard() {
    return BEING_HEARD.get();
  }

  void setMembers(List<SparkListenerInterface> members) {
    for (Callback callback : Callback.values()) {
      hearers.put(
          callback,
          members.stream()
              .filter(member -> Callback.overriddenBy(member).contains(callback))
              .toList());
    }
  }

  /** The event waits for the next {@link #flush}. */
  void offer(Callback callback, SparkListenerEvent event, Event source) {
    List<SparkListenerInterface> audience = hearers.getOrDefault(callback, List.of());
    if (!audience.isEmpty() && hasRoomFor(callback)) {
      batch.add(new Delivery(audience, callback, event, source));
    }
  }

  private boolean hasRoomFor(Callback callback) {
    int limit =
        switch (callback) {
          case OTHER, APPLICATION_END -> Integer.MAX_VALUE;
          case TASK_START, TASK_END -> EventBus.TASK_BACKLOG;
          default -> EventBus.TOTAL_BACKLOG;
        };
    boolean room = backlog.get() + batch.size() < limit;
    if (!room && !hasDropped) {
      hasDropped = true;
      LoggerFactory.getLogger(ListenerQueue.class)
          .warn(
              "Dropping events, because a listener of the {} queue is {} behind. Jobs are unaffected.",
              name,
              limit);
    }
    return room;
  }

  void flush() {
    if (!batch.isEmpty()) {
      List<Delivery> deliveries = batch;
      batch = new ArrayList<>();
      backlog.addAndGet(deliveries.size());
      thread.execute(() -> deliveries.forEach(this::deliver));
    }
  }

  private void deliver(Delivery delivery) {
    BEING_HEARD.set(delivery.source());
    for (SparkListenerInterface listener : delivery.hearers()) {
      try {
        delivery.callback().call(listener, delivery.event());
      } catch (Throwable thrown) {
        LoggerFactory.getLogger(ListenerQueue.class)
            .error("Listener {} threw", listener.getClass().getName(), thrown);
      }
    }
    BEING_HEARD.remove();
    backlog.decrementAndGet();
  }

  /** The thread ends once it has delivered what was offered. */
  void close() {
    flush();
    thread.shutdown();
  }

  /**
   * Returns false if {@link System#nanoTime} reached the deadline first. Any thread may call it.
   */
  boolean awaitHeard(long deadline) throws InterruptedException {
    if (Thread.currentThread().getId() == threadId) {
      return true;
    }
    CountDownLatch heard = new CountDownLatch(1);
    thread.execute(heard::countDown);
    long nanos = deadline - System.nanoTime();
    return thread.isShutdown()
        ? thread.awaitTermination(nanos, TimeUnit.NANOSECONDS)
        : heard.await(nanos, TimeUnit.NANOSECONDS);
  }
}
