package dev.heddle.api.control;

import dev.heddle.api.context.Application;
import dev.heddle.api.context.Arguments;
import dev.heddle.bootstrap.settings.DynamicAllocationSettings;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.driver.ExecutorStorage;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.scheduler.Schedulable;
import org.apache.spark.scheduler.SchedulingMode$;
import org.apache.spark.storage.RDDInfo;
import org.slf4j.LoggerFactory;
import scala.Enumeration;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/**
 * The methods of {@link SparkContext} about executors, their storage and the pools that share them.
 */
public interface ClusterControl {
  /** The application, which must not have stopped. */
  Application running();

  boolean isLocal();

  default boolean requestExecutors(int more) {
    if (isFixed()) {
      return false;
    }
    if (more < 0) {
      throw new IllegalArgumentException(
          "Attempted to request a negative number of additional executor(s) "
              + more
              + " from the cluster manager. Please specify a positive number!");
    }
    running()
        .driver()
        .steer()
        .changeTarget(target -> (int) Math.min(Integer.MAX_VALUE, (long) target + more));
    return true;
  }

  /** YARN is asked for containers anywhere, so the hints about hosts have no effect. */
  default boolean requestTotalExecutors(
      int total,
      int localityAwareTasks,
      scala.collection.immutable.Map<String, Object> tasksByHost) {
    if (isFixed()) {
      return false;
    }
    if (total < 0) {
      throw new IllegalArgumentException(
          "Attempted to request a negative number of executor(s) "
              + total
              + " from the cluster manager. Please specify a positive number!");
    }
    running().driver().steer().changeTarget(target -> total);
    return true;
  }

  default boolean killExecutor(String id) {
    return killExecutors(ScalaCollections.list(List.of(id)));
  }

  /** Tells whether any of the executors was running. They are not replaced. */
  default boolean killExecutors(Seq<String> ids) {
    if (isFixed()) {
      return false;
    }
    Arguments.require(
        !running().settings().get(DynamicAllocationSettings.ENABLED),
        "killExecutors() unsupported with Dynamic Allocation turned on");
    boolean any = false;
    for (String id : ScalaCollections.toJava(ids)) {
      any |=
          id.matches("[1-9][0-9]{0,8}")
              && running().driver().steer().dismissExecutor(Integer.parseInt(id));
    }
    return any;
  }

  private boolean isFixed() {
    if (isLocal()) {
      LoggerFactory.getLogger(SparkContext.class)
          .warn("A local master cannot add or kill executors.");
    }
    return isLocal();
  }

  /** By {@code host:port}: the memory for caching, and how much of it is left. */
  default scala.collection.Map<String, Tuple2<Object, Object>> getExecutorMemoryStatus() {
    StorageStatus status = storageStatus();
    Map<String, Tuple2<Object, Object>> memory = new LinkedHashMap<>();
    for (ExecutorStorage executor : status.executors()) {
      memory.put(
          executor.address(),
          new Tuple2<>(
              executor.memoryBytes(), executor.memoryBytes() - status.memoryUsed(executor)));
    }
    return ScalaCollections.map(memory);
  }

  default RDDInfo[] getRDDStorageInfo() {
    return storageStatus().cachedDatasets();
  }

  private StorageStatus storageStatus() {
    running();
    return new StorageStatus((SparkContext) this);
  }

  /** Empty, since a setting that asks for custom resources is refused. */
  default scala.collection.Map<String, ResourceInformation> resources() {
    return ScalaCollections.map(Map.of());
  }

  default Enumeration.Value getSchedulingMode() {
    return SchedulingMode$.MODULE$.withName(
        running().settings().get(SchedulerSettings.MODE).toUpperCase(Locale.ROOT));
  }

  default Seq<Schedulable> getAllPools() {
    return ScalaCollections.list(pools());
  }

  default Option<Schedulable> getPoolForName(String name) {
    return Option.apply(
        pools().stream().filter(pool -> pool.name().equals(name)).findAny().orElse(null));
  }

  private List<Schedulable> pools() {
    return running().driver().steer().claimants().stream().map(PoolStatus::of).toList();
  }
}
