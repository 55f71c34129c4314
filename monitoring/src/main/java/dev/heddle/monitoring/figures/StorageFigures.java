package dev.heddle.monitoring.figures;

import com.codahale.metrics.CachedGauge;
import com.codahale.metrics.Gauge;
import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.driver.Driver;
import dev.heddle.driver.ExecutorStorage;
import dev.heddle.metrics.NamedFigures;
import dev.heddle.protocol.wire.CachedBlock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.apache.spark.metrics.source.Source;

/** What the executors have cached, under the names of Spark's source {@code BlockManager}. */
final class StorageFigures {
  private static final int MEBIBYTE_SHIFT = 20;

  /** One survey of the executors serves all gauges of a report. */
  private final Gauge<List<ExecutorStorage>> survey;

  /** The last survey, used while an executor is slow, so that the other figures go out on time. */
  private volatile List<ExecutorStorage> latest = List.of();

  StorageFigures(Driver driver) {
    survey =
        new CachedGauge<>(1, TimeUnit.SECONDS) {
          @Override
          protected List<ExecutorStorage> loadValue() {
            if (driver.isStopped()) {
              return List.of();
            }
            latest =
                CompletableFuture.supplyAsync(
                        driver.steer()::storage, work -> Daemons.start("heddle-survey", work))
                    .completeOnTimeout(latest, 1, TimeUnit.SECONDS)
                    .join();
            return latest;
          }
        };
  }

  Source source() {
    NamedFigures figures = new NamedFigures("BlockManager");
    add(figures, ExecutorStorage::memoryBytes, "memory.maxMem_MB", "memory.maxOnHeapMem_MB");
    add(figures, StorageFigures::inMemory, "memory.memUsed_MB", "memory.onHeapMemUsed_MB");
    add(
        figures,
        executor -> executor.memoryBytes() - inMemory(executor),
        "memory.remainingMem_MB",
        "memory.remainingOnHeapMem_MB");
    add(
        figures,
        executor -> executor.cached().stream().mapToLong(CachedBlock::getDiskBytes).sum(),
        "disk.diskSpaceUsed_MB");
    return figures;
  }

  private void add(NamedFigures figures, ToLongFunction<ExecutorStorage> bytes, String... names) {
    for (String name : names) {
      figures.gauge(
          name, () -> survey.getValue().stream().mapToLong(bytes).sum() >> MEBIBYTE_SHIFT);
    }
  }

  private static long inMemory(ExecutorStorage executor) {
    return executor.cached().stream()
        .mapToLong(block -> block.getBytes() - block.getDiskBytes())
        .sum();
  }
}
