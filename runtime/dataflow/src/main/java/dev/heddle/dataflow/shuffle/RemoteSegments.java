package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.storage.BlockRequest;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.dataflow.storage.SegmentRange;
import dev.heddle.dataflow.storage.SegmentSource;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.Slice;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The segments that one reader fetches from another executor. The next chunk is always on its way,
 * but it is limited to an allowance until its turn is near, so a reducer can fetch from a thousand
 * executors at once.
 */
final class RemoteSegments implements SegmentSource {
  private final String executor;
  private final RunningTask task;
  private final TaskMetrics counts;
  private BlockRequest request;
  private @Nullable CompletableFuture<Chunk> pending;
  private boolean started;

  /** The segments that have arrived and have not been handed on yet. */
  private Slice held = new Slice(new byte[0], 0, 0);

  RemoteSegments(
      String executor,
      int shuffleId,
      SegmentRange range,
      int allowance,
      RunningTask task,
      TaskMetrics counts) {
    this.counts = counts;
    this.executor = executor;
    this.task = task;
    this.request =
        new BlockRequest(BlockRequest.Kind.SHUFFLE, shuffleId, range, 0, allowance, false);
    ask(0, false);
  }

  private void ask(long cursor, boolean due) {
    request = request.at(cursor, due || request.allowance() == Chunk.TARGET_BYTES);
    pending = task.services().peers().fetch(executor, request);
  }

  @Override
  public int nextProducer() throws IOException {
    if (!started) {
      started = true;
      receive(false);
    }
    if (!held.isEmpty()) {
      return held.firstProducer();
    }
    return pending == null ? NONE : SegmentStore.producerAt(request.cursor());
  }

  @Override
  public void expectTurn() {
    if (held.isEmpty()
        && !request.due()
        && pending != null
        && pending.isDone()
        && !pending.isCompletedExceptionally()
        && pending.join().next() == request.cursor()) {
      ask(request.cursor(), true);
    }
  }

  @Override
  public @Nullable Slice next() throws IOException {
    while (held.isEmpty() && pending != null) {
      receive(true);
    }
    if (held.isEmpty()) {
      return null;
    }
    Slice segment = held.firstSegment();
    counts.shuffleRemoteSegments++;
    held = new Slice(held.bytes(), segment.end(), held.end());
    return segment;
  }

  private void receive(boolean inTurn) throws IOException {
    long start = System.nanoTime();
    Chunk chunk = Chunk.await(Objects.requireNonNull(pending), executor);
    counts.fetchWaitNanos += System.nanoTime() - start;
    held = chunk.segments(task.storage().codec());
    counts.shuffleRemoteBytes += held.length();
    if (chunk.next() == Chunk.END) {
      pending = null;
    } else {
      int producer = SegmentStore.producerAt(request.cursor());
      ask(
          chunk.next(),
          inTurn && (held.isEmpty() || SegmentStore.producerAt(chunk.next()) == producer));
    }
  }
}
