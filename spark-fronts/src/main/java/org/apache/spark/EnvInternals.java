package org.apache.spark;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.fronts.memory.OperatorMemory;
import org.apache.spark.memory.MemoryManager;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.scheduler.OutputCommitCoordinator;
import org.apache.spark.serializer.SerializerManager;
import org.apache.spark.shuffle.BlockingShuffleManager;
import org.apache.spark.shuffle.ShuffleManager;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.storage.BlockManager;
import org.jspecify.annotations.Nullable;

/** What Spark's libraries ask of the process that they run in. */
public abstract class EnvInternals {
  final MapOutputTrackerMaster mapOutputs = new MapOutputTrackerMaster();
  private @Nullable SerializerManager serializers;
  private @Nullable OperatorMemory memory;

  private SparkEnv env() {
    return (SparkEnv) this;
  }

  public synchronized SerializerManager serializerManager() {
    if (serializers == null) {
      serializers = new SerializerManager(env().serializer(), env().conf());
    }
    return serializers;
  }

  public BlockManager blockManager() {
    return new BlockManager(env());
  }

  public OutputCommitCoordinator outputCommitCoordinator() {
    return new OutputCommitCoordinator();
  }

  public RpcEnv rpcEnv() {
    return new RpcEnv();
  }

  public MemoryManager memoryManager() {
    return operatorMemory();
  }

  synchronized OperatorMemory operatorMemory() {
    if (memory == null) {
      memory = new OperatorMemory(env().conf(), new Settings(SparkEnv.valuesOf(env().conf())));
    }
    return memory;
  }

  public MapOutputTracker mapOutputTracker() {
    return mapOutputs;
  }

  public ShuffleManager shuffleManager() {
    return blockingShuffleManager();
  }

  public ShuffleManager shuffleManagerFor(ShuffleDependency<?, ?, ?> shuffle) {
    return blockingShuffleManager();
  }

  public BlockingShuffleManager blockingShuffleManager() {
    return new SortShuffleManager();
  }
}
