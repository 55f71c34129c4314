package dev.heddle.executor.task;

import dev.heddle.dataflow.context.MapOutputs;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.storage.SegmentRange;
import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.ChunkRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.TaskContext;

/**
 * Spares short reduce tasks a round trip each. When one asks a peer for its own partition of a
 * shuffle, the tasks of its stage that are queued behind it will do the same, so their first chunks
 * are asked for along with it.
 */
final class ReadAhead implements BlockFetcher {
  private static final int MAX_TASKS = 64;

  /** How much to read ahead, as estimated from the mean size of a partition. */
  private static final long MAX_BYTES = 4 << 20;

  private final BlockFetcher fetcher;
  private final TaskPool<TaskRunner> pool;

  ReadAhead(BlockFetcher fetcher, TaskPool<TaskRunner> pool) {
    this.fetcher = fetcher;
    this.pool = pool;
  }

  @Override
  public CompletableFuture<Reply> fetch(int executorId, ChunkRequest request) {
    if (request.getKind() != BlockKind.SHUFFLE
        || request.getCursor() != 0
        || !(TaskContext.get() instanceof RunningTask task)
        || !Blocks.range(request).equals(SegmentRange.of(task.partitionId()))) {
      return fetcher.fetch(executorId, request);
    }
    long source = request.getId() << Integer.SIZE | executorId;
    TaskRunner runner = pool.findRunning(task.taskAttemptId());
    CompletableFuture<Reply> reply = runner == null ? null : runner.firstChunks().remove(source);
    if (reply != null) {
      return reply;
    }
    reply = fetcher.fetch(executorId, request);
    MapOutputs outputs = task.mapOutputs((int) request.getId());
    long meanBytes = outputs.bytes() / task.numPartitions();
    List<TaskRunner> behind = pool.peek(Math.min(MAX_TASKS, MAX_BYTES / (meanBytes + 1)));
    // However skewed the partitions are, all that is read ahead stays within four times MAX_BYTES.
    long allowance = 4 * MAX_BYTES / Math.max(1, behind.size()) / outputs.executors().size();
    ChunkRequest.Builder ahead =
        request.toBuilder()
            .setDue(false)
            .setAllowance((int) Math.min(request.getAllowance(), allowance));
    for (TaskRunner queued : behind) {
      // Only tasks of the same attempt, since another attempt may read newer map output.
      if (queued.task().stage() == task.stage() && !queued.firstChunks().containsKey(source)) {
        int partition = queued.task().partitionId();
        ChunkRequest theirs = ahead.setPartition(partition).setEndPartition(partition + 1).build();
        queued.firstChunks().put(source, fetcher.fetch(executorId, theirs));
      }
    }
    return reply;
  }
}
