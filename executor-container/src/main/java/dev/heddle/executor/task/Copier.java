package dev.heddle.executor.task;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.dataflow.context.PartitionId;
import dev.heddle.dataflow.task.Workspace;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.wire.CachedBlock;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.Move;
import dev.heddle.protocol.wire.Moved;
import dev.heddle.protocol.wire.Replica;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import org.slf4j.LoggerFactory;

/** Carries out the driver's orders to copy from another executor, each on a thread, and replies. */
final class Copier {
  private final Workspace workspace;
  private final Callable<?> preparation;
  private final Link<ExecutorMessage> driver;

  Copier(Workspace workspace, Callable<?> preparation, Link<ExecutorMessage> driver) {
    this.workspace = workspace;
    this.preparation = preparation;
    this.driver = driver;
  }

  /** Fetches the added jars, which Kryo may need to check a copy's classes, though seldom does. */
  private void prepare() {
    try {
      preparation.call();
    } catch (Exception e) {
      LoggerFactory.getLogger(Copier.class).warn("Copying without the added files: {}", e + "");
    }
  }

  /** Copies a cached partition. */
  void replicate(Replica order) {
    CachedBlock block = order.getBlock();
    LongSupplier copy =
        workspace.prepareReplica(
            new PartitionId(block.getDatasetId(), block.getPartition()),
            ExecutorIds.name(block.getExecutorId()));
    Daemons.start(
        "heddle-replica",
        () -> {
          long bytes = -1;
          try {
            prepare();
            bytes = copy.getAsLong();
          } finally {
            Replica.Builder reply = order.toBuilder().setKept(bytes >= 0);
            reply.getBlockBuilder().setBytes(bytes);
            driver.send(ExecutorMessage.newBuilder().setReplica(reply).build());
          }
        });
  }

  /** Copies shuffle output from an executor whose node is draining. */
  void takeOver(Move order) {
    Callable<?> copy =
        workspace.prepareMove(
            order.getShuffleId(),
            order.getReducers(),
            Set.copyOf(order.getTaskIdsList()),
            ExecutorIds.name(order.getSource()));
    Daemons.start(
        "heddle-move",
        () -> {
          Moved.Builder reply = Moved.newBuilder().setSource(order.getSource());
          try {
            prepare();
            copy.call();
          } catch (Exception e) {
            reply.setFailure(e.toString());
          }
          driver.send(ExecutorMessage.newBuilder().setMoved(reply).build());
        });
  }
}
