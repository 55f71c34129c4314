package dev.heddle.executor.task;

import dev.heddle.metrics.NamedFigures;
import dev.heddle.protocol.wire.Metrics;
import dev.heddle.protocol.wire.TaskReport;
import dev.heddle.protocol.wire.TaskReportOrBuilder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.metrics.source.Source;

/** What an executor's tasks have done, under the names of Spark's source {@code executor}. */
final class ExecutorFigures {
  private static final long NANOS_A_MILLI = 1_000_000;

  private static final Map<String, ToLongFunction<Metrics>> MEASURED =
      Map.ofEntries(
          Map.entry("cpuTime", Metrics::getCpuNanos),
          Map.entry("jvmGCTime", Metrics::getGcMillis),
          Map.entry("deserializeTime", task -> task.getDecodeNanos() / NANOS_A_MILLI),
          Map.entry("deserializeCpuTime", Metrics::getDecodeCpuNanos),
          Map.entry("resultSerializationTime", task -> task.getResultNanos() / NANOS_A_MILLI),
          Map.entry("bytesRead", Metrics::getInputBytes),
          Map.entry("recordsRead", Metrics::getInputRecords),
          Map.entry("bytesWritten", Metrics::getOutputBytes),
          Map.entry("recordsWritten", Metrics::getOutputRecords),
          Map.entry("diskBytesSpilled", Metrics::getSpilledBytes),
          Map.entry("memoryBytesSpilled", Metrics::getSpilledBytes),
          Map.entry("shuffleTotalBytesRead", Metrics::getShuffleReadBytes),
          Map.entry("shuffleRemoteBytesRead", Metrics::getShuffleRemoteBytes),
          Map.entry(
              "shuffleLocalBytesRead",
              task -> task.getShuffleReadBytes() - task.getShuffleRemoteBytes()),
          Map.entry("shuffleRemoteBlocksFetched", Metrics::getShuffleRemoteSegments),
          Map.entry(
              "shuffleLocalBlocksFetched",
              task -> task.getShuffleReadSegments() - task.getShuffleRemoteSegments()),
          Map.entry("shuffleRecordsRead", Metrics::getShuffleReadRecords),
          Map.entry("shuffleFetchWaitTime", task -> task.getFetchWaitNanos() / NANOS_A_MILLI),
          Map.entry("shuffleBytesWritten", Metrics::getShuffleWriteBytes),
          Map.entry("shuffleRecordsWritten", Metrics::getShuffleWriteRecords),
          Map.entry("shuffleWriteTime", Metrics::getShuffleWriteNanos));

  private final NamedFigures figures = new NamedFigures("executor");
  private final AtomicLong completed = new AtomicLong();

  /** Summed in nanoseconds, since most tasks last less than the millisecond that sinks count in. */
  private final AtomicLong runNanos = new AtomicLong();

  ExecutorFigures(int slots, LongSupplier running) {
    figures
        .gauge("threadpool.activeTasks", running)
        .gauge("threadpool.completeTasks", completed::get)
        .gauge("threadpool.startedTasks", () -> completed.get() + running.getAsLong())
        .gauge("threadpool.currentPool_size", () -> slots)
        .gauge("threadpool.maxPool_size", () -> slots);
    for (String scheme : List.of("file", "hdfs")) {
      addFileGauge(scheme, "read_bytes", FileSystem.Statistics::getBytesRead);
      addFileGauge(scheme, "write_bytes", FileSystem.Statistics::getBytesWritten);
      addFileGauge(scheme, "read_ops", FileSystem.Statistics::getReadOps);
      addFileGauge(scheme, "largeRead_ops", FileSystem.Statistics::getLargeReadOps);
      addFileGauge(scheme, "write_ops", FileSystem.Statistics::getWriteOps);
    }
    // Count an empty report, so that every counter exists and is reported from the start.
    count(TaskReport.newBuilder().setStatus(TaskReport.Status.KILLED));
  }

  @SuppressWarnings("deprecation") // The newer statistics of HDFS count other things.
  private void addFileGauge(
      String scheme, String name, ToLongFunction<FileSystem.Statistics> figure) {
    figures.gauge(
        "filesystem." + scheme + "." + name,
        () ->
            FileSystem.getAllStatistics().stream()
                .filter(counts -> counts.getScheme().equals(scheme))
                .mapToLong(figure)
                .sum());
  }

  Source source() {
    return figures;
  }

  void taskEnded(TaskReportOrBuilder report) {
    completed.incrementAndGet();
    count(report);
  }

  private void count(TaskReportOrBuilder report) {
    Metrics metrics = report.getMetrics();
    MEASURED.forEach((name, figure) -> figures.counter(name).inc(figure.applyAsLong(metrics)));
    long nanos = report.getDurationNanos() - metrics.getDecodeNanos();
    long before = runNanos.getAndAdd(nanos);
    figures.counter("runTime").inc((before + nanos) / NANOS_A_MILLI - before / NANOS_A_MILLI);
    figures
        .counter("resultSize")
        .inc(
            Math.max(
                report.getValue().size(),
                report.getOutputBytes() - metrics.getShuffleWriteBytes()));
    figures
        .counter("succeededTasks")
        .inc(report.getStatus() == TaskReport.Status.SUCCEEDED ? 1 : 0);
  }
}
