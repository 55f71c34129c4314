package dev.heddle.executor.task;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.protocol.wire.Metrics;
import dev.heddle.protocol.wire.TaskReport;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** Adds a task's metrics to its report. A brief task that moved no data costs nothing. */
final class Measurements {
  /** A shorter task is not charged for garbage collection, which is costly to ask about. */
  private static final long BRIEF_NANOS = 2_000_000;

  /** Finding the collectors takes some 50 ms, so it waits until tasks have run this long in all. */
  private static final long WORK_NANOS = 500_000_000;

  private static final AtomicLong WORKED = new AtomicLong();

  private static final class Collectors {
    static final List<GarbageCollectorMXBean> ALL = ManagementFactory.getGarbageCollectorMXBeans();
  }

  /** The collectors' total time, as of this thread's last task that was not brief. */
  private static final ThreadLocal<Long> COLLECTED = new ThreadLocal<>();

  private Measurements() {}

  static void describe(TaskMetrics counted, long nanos, TaskReport.Builder report) {
    if (nanos >= BRIEF_NANOS) {
      long collected = WORKED.addAndGet(nanos) < WORK_NANOS ? 0 : newlyCollectedMillis();
      Runtime runtime = Runtime.getRuntime();
      report.setMetrics(
          volumes(counted)
              .setGcMillis(Math.min(nanos / 1_000_000, collected))
              .setHeapUsedBytes(runtime.totalMemory() - runtime.freeMemory()));
    } else if ((counted.inputRecords
            | counted.inputBytes
            | counted.outputRecords
            | counted.shuffleReadBytes
            | counted.shuffleWriteBytes)
        != 0) {
      report.setMetrics(volumes(counted));
    }
  }

  /** Starts the task's CPU clock, and gives what it reads. */
  static long startTiming(TaskMetrics counted) {
    counted.cpuClock = ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime;
    return counted.cpuNanos();
  }

  /** Adds what only the program's listeners are told. */
  static void describeTiming(RunningTask task, long cpuStart, TaskReport.Builder report) {
    TaskMetrics counted = task.metrics();
    report
        .getMetricsBuilder()
        .setCpuNanos(counted.cpuNanos() - cpuStart - counted.decodeCpuNanos)
        .setDecodeNanos(counted.decodeNanos)
        .setDecodeCpuNanos(counted.decodeCpuNanos)
        .setResultNanos(counted.resultNanos)
        .setPeakMemoryBytes(task.memory().peak())
        .setShuffleReadSegments(counted.shuffleReadSegments)
        .setShuffleRemoteSegments(counted.shuffleRemoteSegments)
        .setShuffleWriteNanos(counted.shuffleWriteNanos);
  }

  private static long newlyCollectedMillis() {
    long total = 0;
    for (GarbageCollectorMXBean collector : Collectors.ALL) {
      total += collector.getCollectionTime();
    }
    long before = Objects.requireNonNullElse(COLLECTED.get(), 0L);
    COLLECTED.set(total);
    return total - before;
  }

  private static Metrics.Builder volumes(TaskMetrics counted) {
    return Metrics.newBuilder()
        .setInputBytes(counted.inputBytes)
        .setInputRecords(counted.inputRecords)
        .setOutputBytes(counted.outputBytes)
        .setOutputRecords(counted.outputRecords)
        .setShuffleReadBytes(counted.shuffleReadBytes)
        .setShuffleRemoteBytes(counted.shuffleRemoteBytes)
        .setShuffleReadRecords(counted.shuffleReadRecords)
        .setShuffleWriteBytes(counted.shuffleWriteBytes)
        .setShuffleWriteRecords(counted.shuffleWriteRecords)
        .setSpilledBytes(counted.spilledBytes)
        .setFetchWaitNanos(counted.fetchWaitNanos);
  }
}
