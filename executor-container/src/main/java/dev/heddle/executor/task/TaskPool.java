package dev.heddle.executor.task;

import dev.heddle.bootstrap.jvm.TaskStacks;
import dev.heddle.bootstrap.logging.Logging;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.TaskReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks in the order they came, never more than it has slots, and reports each exactly once.
 * Ending a task and starting the next is one step, so the driver can tell from the reports alone
 * which tasks run. Thread-safe.
 */
final class TaskPool<W extends TaskPool.Work> {
  /** A task, as the pool sees it. */
  interface Work {
    long taskId();

    /** Does not throw. */
    TaskReport run();

    /** Asks the task to stop, and returns whether its thread may be interrupted at once. */
    boolean kill();
  }

  /** How long a report may wait for others to share its message, while its slot has more to do. */
  private static final long BATCH_MILLIS = 15;

  private static final int BATCH_BYTES = 256 << 10;

  /** Reports go out early once half of the queue has run, if there are at least this many. */
  private static final int SMALLEST_REFILL = 4;

  /** How long a killed task gets to notice by itself. Interrupts upset some libraries. */
  private static final long KILL_GRACE_MILLIS = 1000;

  private final class Running {
    final W work;
    @Nullable Thread thread;

    Running(W work) {
      this.work = work;
    }
  }

  private final int slots;
  private final Link<ExecutorMessage> driver;
  private final ScheduledExecutorService timer;
  private final ExecutorService threads;
  private final Map<Long, W> queued = new LinkedHashMap<>();
  private final Map<Long, Running> running = new HashMap<>();
  private ExecutorMessage.Builder batch = ExecutorMessage.newBuilder();
  private long batchBytes;
  private boolean flushScheduled;
  private boolean closed;

  TaskPool(int slots, Link<ExecutorMessage> driver, ScheduledExecutorService timer) {
    this.slots = slots;
    this.driver = driver;
    this.timer = timer;
    AtomicInteger count = new AtomicInteger();
    this.threads =
        Executors.newFixedThreadPool(
            slots,
            work -> {
              String name = "Executor task launch worker " + count.getAndIncrement();
              Thread thread = new Thread(null, work, name, TaskStacks.bytes());
              thread.setDaemon(true);
              return thread;
            });
  }

  synchronized void launch(List<W> tasks) {
    for (W work : tasks) {
      queued.put(work.taskId(), work);
    }
    while (running.size() < slots) {
      Running first = startNext();
      if (first == null) {
        return;
      }
      threads.execute(() -> runFrom(first));
    }
  }

  private @Nullable Running startNext() {
    if (queued.isEmpty() || closed) {
      return null;
    }
    Iterator<W> oldest = queued.values().iterator();
    Running next = new Running(oldest.next());
    oldest.remove();
    running.put(next.work.taskId(), next);
    return next;
  }

  private void runFrom(Running first) {
    synchronized (this) {
      first.thread = Thread.currentThread();
    }
    for (Running task = first; task != null; ) {
      task = finish(task.work.run());
    }
  }

  /** Returns the next task for this thread. */
  private synchronized @Nullable Running finish(TaskReport report) {
    running.remove(report.getTaskId());
    // Clear any interrupt, which was meant for the task that has just ended.
    Thread.interrupted();
    batch.addReports(report);
    batchBytes += report.getValue().size() + report.getAccumulators().size();
    Running next = startNext();
    if (next != null) {
      next.thread = Thread.currentThread();
    }
    boolean halfUsed = batch.getReportsCount() >= Math.max(SMALLEST_REFILL, queued.size());
    if (next == null || halfUsed || batchBytes > BATCH_BYTES) {
      flush();
    } else if (!flushScheduled) {
      flushScheduled = true;
      timer.schedule(this::flushOnTime, BATCH_MILLIS, TimeUnit.MILLISECONDS);
    }
    return next;
  }

  private synchronized void flushOnTime() {
    flushScheduled = false;
    flush();
  }

  private void flush() {
    if (batch.getReportsCount() > 0) {
      driver.send(batch.build());
      batch = ExecutorMessage.newBuilder();
      batchBytes = 0;
    }
  }

  synchronized int runningCount() {
    return running.size();
  }

  synchronized @Nullable W findRunning(long taskId) {
    Running task = running.get(taskId);
    return task == null ? null : task.work;
  }

  /** The tasks that will start next. */
  synchronized List<W> peek(long limit) {
    List<W> next = new ArrayList<>();
    for (Iterator<W> all = queued.values().iterator(); all.hasNext() && next.size() < limit; ) {
      next.add(all.next());
    }
    return next;
  }

  /** Gives up those of the tasks that have not started. */
  synchronized void takeBack(List<Long> taskIds) {
    for (long taskId : taskIds) {
      if (queued.remove(taskId) != null) {
        batch.addReports(
            TaskReport.newBuilder().setTaskId(taskId).setStatus(TaskReport.Status.KILLED));
      }
    }
    flush();
  }

  synchronized void kill(List<Long> taskIds) {
    takeBack(taskIds);
    for (long taskId : taskIds) {
      Running task = running.get(taskId);
      if (task != null && !closed) {
        long grace = task.work.kill() ? 0 : KILL_GRACE_MILLIS;
        timer.schedule(() -> interrupt(taskId), grace, TimeUnit.MILLISECONDS);
      }
    }
  }

  private synchronized void interrupt(long taskId) {
    Running task = running.get(taskId);
    // A task that has no thread yet sees that it was killed before it runs anything.
    if (task != null && task.thread != null) {
      Logging.prepareForInterrupts();
      task.thread.interrupt();
    }
  }

  /** Kills every task, and gives them a moment to let go of their files. */
  void close() throws InterruptedException {
    synchronized (this) {
      closed = true;
      for (Running task : running.values()) {
        task.work.kill();
        Logging.prepareForInterrupts();
      }
      threads.shutdownNow();
    }
    threads.awaitTermination(KILL_GRACE_MILLIS, TimeUnit.MILLISECONDS);
  }
}
