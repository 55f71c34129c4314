package dev.heddle.driver;

import com.google.protobuf.ByteString;
import dev.heddle.protocol.wire.TaskReport;
import dev.heddle.scheduler.machine.Scheduler;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.TaskView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Receives the results of tasks, and fails a job before they take the last of the heap. Only the
 * scheduler's thread uses it.
 */
final class IncomingResults {
  private static final int BYTES_BETWEEN_CHECKS = 1 << 20;

  private final HeapReserve reserve = new HeapReserve();

  /** By task, the pages received so far of each large result that was admitted. */
  private final Map<Long, List<byte[]>> large = new HashMap<>();

  private long uncheckedBytes;

  static String doNotFit(String action) {
    return "The results of %s do not fit in the driver's heap of %d MiB. Return less, or raise spark.driver.memory."
        .formatted(action, Runtime.getRuntime().maxMemory() >> 20);
  }

  /** Returns whether the task should send a result of this size. */
  boolean admit(long taskId, long bytes, Scheduler scheduler) {
    if (!scheduler.dag().admitResult(taskId, bytes)) {
      return false;
    }
    if (!HeapReserve.couldEverHold(bytes)) {
      failJobOf(taskId, scheduler);
      return false;
    }
    large.put(taskId, new ArrayList<>());
    return true;
  }

  void addPage(long taskId, ByteString page, Scheduler scheduler) {
    count(taskId, page.size(), scheduler);
    List<byte[]> pages = large.get(taskId);
    if (pages != null && scheduler.tasks().findWantedTask(taskId) != null) {
      pages.add(page.toByteArray());
    } else {
      large.remove(taskId);
    }
  }

  /** The pages of a result task's result. They are incomplete only if the task has been killed. */
  List<byte[]> take(TaskReport report, Scheduler scheduler) {
    count(report.getTaskId(), report.getValue().size(), scheduler);
    List<byte[]> pages = forget(report.getTaskId());
    if (pages == null) {
      pages = new ArrayList<>(1);
      pages.add(report.getValue().toByteArray());
    }
    return pages;
  }

  @Nullable List<byte[]> forget(long taskId) {
    return large.isEmpty() ? null : large.remove(taskId);
  }

  private void count(long taskId, int bytes, Scheduler scheduler) {
    uncheckedBytes += bytes;
    if (uncheckedBytes >= BYTES_BETWEEN_CHECKS) {
      uncheckedBytes = 0;
      if (scheduler.tasks().findWantedTask(taskId) != null && reserve.isExhausted()) {
        failJobOf(taskId, scheduler);
      }
    }
  }

  private static void failJobOf(long taskId, Scheduler scheduler) {
    TaskView task = scheduler.tasks().findWantedTask(taskId);
    if (task != null) {
      Failure failure = new Failure(doNotFit(task.stageAttempt().stage().spec().name()));
      scheduler.dag().failJob(task.stageAttempt().job().id(), failure);
    }
  }
}
