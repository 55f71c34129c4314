package dev.heddle.api.control;

import dev.heddle.api.context.Application;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.dataflow.task.Workspace;
import dev.heddle.driver.ExecutorStorage;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.wire.CachedBlock;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.RDDInfo;

/** What the executors had cached at one moment. The driver is always among them, as on Spark. */
public final class StorageStatus {
  private final List<ExecutorStorage> executors = new ArrayList<>();
  private final Map<Integer, RDDInfo> datasets = new TreeMap<>();

  public StorageStatus(SparkContext context) {
    Application application = context.application();
    if (!application.isStopped()) {
      executors.addAll(application.driver().steer().storage());
    }
    String driver = ExecutorIds.name(ExecutorIds.DRIVER);
    if (executors.stream().noneMatch(executor -> executor.id().equals(driver))) {
      // The driver caches nothing, so it serves no blocks and has no port.
      String address = context.conf().get(SchedulerSettings.DRIVER_HOST.key()) + ":0";
      executors.add(
          0,
          new ExecutorStorage(
              driver, address, Workspace.memoryBytes(application.settings()), List.of()));
    }
    for (RDD<?> rdd : application.datasets().cached()) {
      datasets.put(rdd.id(), describe(rdd));
    }
  }

  private static RDDInfo describe(RDD<?> rdd) {
    List<Object> parents = new ArrayList<>();
    ScalaCollections.toJava(rdd.dependencies()).forEach(parent -> parents.add(parent.rdd().id()));
    return new RDDInfo(
        rdd.id(),
        Objects.requireNonNullElse(rdd.name(), rdd.getClass().getSimpleName()),
        rdd.getNumPartitions(),
        rdd.getStorageLevel(),
        ScalaCollections.list(parents),
        rdd.callSite(),
        rdd.scopeJson());
  }

  public List<ExecutorStorage> executors() {
    return executors;
  }

  public long memoryUsed(ExecutorStorage executor) {
    return executor.cached().stream().mapToLong(this::bytesInMemory).sum();
  }

  /** A level without memory counts as on disk, even while its pages are held in spare memory. */
  private long bytesInMemory(CachedBlock block) {
    RDDInfo dataset = datasets.get(block.getDatasetId());
    return dataset != null && !dataset.storageLevel().useMemory()
        ? 0
        : block.getBytes() - block.getDiskBytes();
  }

  /** The RDDs of which anything is cached. Sizes include replicas. It may be called only once. */
  RDDInfo[] cachedDatasets() {
    Set<List<Integer>> partitions = new HashSet<>();
    for (ExecutorStorage executor : executors) {
      for (CachedBlock block : executor.cached()) {
        RDDInfo dataset = datasets.get(block.getDatasetId());
        if (dataset != null) {
          if (partitions.add(List.of(block.getDatasetId(), block.getPartition()))) {
            dataset.numCachedPartitions_$eq(dataset.numCachedPartitions() + 1);
          }
          dataset.memSize_$eq(dataset.memSize() + bytesInMemory(block));
          dataset.diskSize_$eq(dataset.diskSize() + block.getBytes() - bytesInMemory(block));
        }
      }
    }
    return datasets.values().stream()
        .filter(dataset -> dataset.numCachedPartitions() > 0)
        .toArray(RDDInfo[]::new);
  }
}
