package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.context.FetchFailure;
import dev.heddle.dataflow.context.MapOutputs;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.storage.BlockRequest;
import dev.heddle.dataflow.storage.RemoteBlock;
import dev.heddle.dataflow.storage.SegmentReader;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.Slice;
import dev.heddle.dataflow.storage.SliceSource;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The records for one reducer: this executor's first, then each other executor's. Segments from map
 * attempts that the driver did not accept are skipped.
 */
public final class ShuffleReader<T> extends SegmentReader<T> {
  private final Sources sources;
  private final RunningTask task;

  public ShuffleReader(Shuffle shuffle, int reducer, RunningTask task) {
    this(new Sources(shuffle.id(), reducer, task), task);
  }

  private ShuffleReader(Sources sources, RunningTask task) {
    super(sources, task.storage().codec());
    this.sources = sources;
    this.task = task;
    sources.reader = this;
  }

  @Override
  protected boolean accept(int producer, long attempt, int length) {
    task.killTaskIfInterrupted();
    if (sources.outputs.attemptIds()[producer] != attempt) {
      return false;
    }
    task.metrics().shuffleReadBytes += length;
    return true;
  }

  @Override
  protected RuntimeException unreadable(IOException cause) {
    return task.fail(new FetchFailure(sources.shuffleId, sources.currentExecutor, cause));
  }

  private static final class Sources implements SliceSource {
    /** With a chunk in use and one ahead from each, this bounds a reader's memory. */
    private static final int CONCURRENT_FETCHES = 8;

    private record Fetch(String executor, RemoteBlock block) {}

    final int shuffleId;
    final MapOutputs outputs;
    String currentExecutor;
    @Nullable SegmentReader<?> reader;
    private final int reducer;
    private final RunningTask task;
    private final Deque<String> unasked = new ArrayDeque<>();
    private final Deque<Fetch> fetches = new ArrayDeque<>();
    private boolean hasLocal;
    private @Nullable SliceSource local;

    Sources(int shuffleId, int reducer, RunningTask task) {
      this.shuffleId = shuffleId;
      this.reducer = reducer;
      this.task = task;
      this.outputs = task.mapOutputs(shuffleId);
      this.currentExecutor = task.services().executorId();
      // Reducers start at different executors, so that they do not all ask the same one at once.
      List<String> holders = outputs.executors();
      for (int offset = 0; offset < holders.size(); offset++) {
        unasked.add(holders.get((reducer + offset) % holders.size()));
      }
      hasLocal = unasked.remove(currentExecutor);
      startFetches();
    }

    private void startFetches() {
      while (fetches.size() < CONCURRENT_FETCHES && !unasked.isEmpty()) {
        String executor = unasked.pop();
        fetches.add(
            new Fetch(
                executor,
                new RemoteBlock(
                    task.services().peers(),
                    executor,
                    BlockRequest.Kind.SHUFFLE,
                    shuffleId,
                    reducer)));
      }
    }

    @Override
    public @Nullable Slice next() throws IOException {
      Slice slice = hasLocal ? nextLocal() : null;
      while (slice == null && !fetches.isEmpty()) {
        slice = nextRemote(fetches.element());
      }
      if (slice == null && reader != null) {
        task.metrics().shuffleReadRecords += reader.recordsRead();
        reader = null;
      }
      return slice;
    }

    private @Nullable Slice nextLocal() throws IOException {
      if (local == null) {
        SegmentStore store = task.services().shuffles().get(shuffleId);
        if (store == null) {
          throw new IOException("it has been freed");
        }
        local = store.read(reducer);
      }
      Slice slice = local.next();
      hasLocal = slice != null;
      return slice;
    }

    private @Nullable Slice nextRemote(Fetch fetch) throws IOException {
      currentExecutor = fetch.executor();
      long start = System.nanoTime();
      Slice slice = fetch.block().nextSlice(task.storage().codec());
      task.metrics().fetchWaitNanos += System.nanoTime() - start;
      if (slice == null) {
        fetches.pop();
        startFetches();
      } else {
        task.metrics().shuffleRemoteBytes += slice.end() - slice.start();
      }
      return slice;
    }
  }
}
