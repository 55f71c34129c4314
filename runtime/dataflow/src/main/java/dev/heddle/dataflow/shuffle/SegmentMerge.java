package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.context.FetchFailure;
import dev.heddle.dataflow.context.MapOutputs;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.dataflow.storage.SegmentRange;
import dev.heddle.dataflow.storage.SegmentSource;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.Slice;
import dev.heddle.dataflow.storage.SliceSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The segments for a range of reducers from all executors, in the order of their map partitions. So
 * a reducer reads the same records in the same order wherever it runs, and wherever the maps did.
 */
final class SegmentMerge implements SliceSource {
  /** The memory for segments that arrive before their turn. Each executor's part is two chunks. */
  private static final int EARLY_BYTES = 32 << 20;

  private static final class Holder implements Comparable<Holder> {
    final String executor;
    final SegmentSource segments;
    int producer;

    Holder(String executor, SegmentSource segments) {
      this.executor = executor;
      this.segments = segments;
    }

    @Override
    public int compareTo(Holder other) {
      return Integer.compare(producer, other.producer);
    }
  }

  private final int shuffleId;
  private final SegmentRange range;
  private final RunningTask task;
  private final List<String> holders;
  private final MapOutputs outputs;
  private final List<Holder> asked = new ArrayList<>();
  private final PriorityQueue<Holder> waiting = new PriorityQueue<>();
  private boolean started;
  private String currentExecutor;

  /** Starts fetching at once. */
  SegmentMerge(int shuffleId, SegmentRange range, RunningTask task, TaskMetrics counts) {
    this.shuffleId = shuffleId;
    this.range = range;
    this.task = task;
    this.outputs = task.mapOutputs(shuffleId);
    this.holders = outputs.holdersOf(range);
    this.currentExecutor = task.services().executorId();
    long room = Math.min(EARLY_BYTES, task.storage().budget().taskShare() / 8);
    int allowance = (int) Math.min(Chunk.TARGET_BYTES, room / (2 * holders.size() + 1));
    for (String executor : holders) {
      if (!executor.equals(currentExecutor)) {
        asked.add(
            new Holder(
                executor, new RemoteSegments(executor, shuffleId, range, allowance, task, counts)));
      }
    }
  }

  /**
   * Whether to read the latest segment. Moved output is on two executors, and the driver names one.
   */
  boolean isAccepted(int producer, long attempt) {
    return outputs.attemptIds()[producer] == attempt
        && outputs.executors().get(outputs.holders()[producer]).equals(currentExecutor);
  }

  /** Blames the executor whose segments were touched last. */
  FetchFailure blame(IOException cause) {
    return new FetchFailure(shuffleId, currentExecutor, cause);
  }

  @Override
  public @Nullable Slice next() throws IOException {
    if (!started) {
      start();
    }
    Holder first = waiting.poll();
    if (first == null) {
      return null;
    }
    if (!waiting.isEmpty()) {
      waiting.element().segments.expectTurn();
    }
    currentExecutor = first.executor;
    Slice segment = first.segments.next();
    enqueue(first);
    return segment;
  }

  private void start() throws IOException {
    if (holders.contains(currentExecutor)) {
      SegmentStore store = task.services().shuffles().get(shuffleId);
      if (store == null) {
        throw new IOException("it has been freed");
      }
      enqueue(new Holder(currentExecutor, store.read(range)));
    }
    for (Holder holder : asked) {
      enqueue(holder);
    }
    asked.clear();
    started = true;
  }

  private void enqueue(Holder holder) throws IOException {
    currentExecutor = holder.executor;
    holder.producer = holder.segments.nextProducer();
    if (holder.producer != SegmentSource.NONE) {
      waiting.add(holder);
    }
  }
}
