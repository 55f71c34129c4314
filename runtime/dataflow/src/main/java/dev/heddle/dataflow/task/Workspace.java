package dev.heddle.dataflow.task;

import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.codec.Pages;
import dev.heddle.dataflow.context.BroadcastValues;
import dev.heddle.dataflow.context.ExecutorServices;
import dev.heddle.dataflow.context.FetchFailure;
import dev.heddle.dataflow.context.PartitionId;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.StageSpec;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.context.TaskSpec;
import dev.heddle.dataflow.lineage.Lineage;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.memory.MemoryBudget;
import dev.heddle.dataflow.shared.Accumulators;
import dev.heddle.dataflow.storage.BlockRequest;
import dev.heddle.dataflow.storage.CachedCopy;
import dev.heddle.dataflow.storage.CachedPartition;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.dataflow.storage.LocalDisks;
import dev.heddle.dataflow.storage.Peers;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.ShuffleCopy;
import dev.heddle.dataflow.storage.Storage;
import dev.heddle.types.language.Unchecked;
import java.io.Closeable;
import java.io.IOException;
import java.io.NotSerializableException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;

/** All that one executor computes and stores. Thread-safe. */
public final class Workspace implements Closeable {
  private static final long RESERVED_HEAP = 300L << 20;
  private static final byte[] NOTHING = {};

  private final Codecs codecs;
  private final ExecutorServices services;

  /** Runs up to {@code slots} tasks at once, within {@code memoryBytes}. */
  public Workspace(
      String executorId,
      int slots,
      int taskCpus,
      long memoryBytes,
      LocalDisks disks,
      Codecs codecs,
      Peers peers) {
    Storage storage = new Storage(codecs.records(), new MemoryBudget(memoryBytes, slots), disks);
    this.codecs = codecs;
    this.services =
        new ExecutorServices(
            executorId,
            taskCpus,
            codecs.closures(),
            storage,
            peers,
            new ConcurrentHashMap<>(),
            new ConcurrentHashMap<>(),
            new ConcurrentLinkedQueue<>(),
            new BroadcastValues(storage, peers));
  }

  /** The budget that the settings give in this JVM. */
  public static long memoryBytes(Settings settings) {
    long heap = Runtime.getRuntime().maxMemory();
    return (long)
        ((heap - Math.min(RESERVED_HEAP, heap / 4)) * settings.get(DataSettings.MEMORY_FRACTION));
  }

  /** Gives the handle by which the task can be killed, before or while it runs. */
  public RunningTask prepare(StageSpec stage, TaskSpec spec) {
    return new RunningTask(services, stage, spec);
  }

  /** Runs the task on this thread, whose context class loader must be the application's. */
  public TaskOutcome run(RunningTask task, long maxResultBytes) {
    TaskOutcome outcome;
    try {
      outcome = finish(task, task.run(() -> compute(task, maxResultBytes)));

    } catch (Throwable error) {
      String reason = task.killReason();
      if (task.wasDeniedCommit()) {
        outcome = new TaskOutcome.Denied();
      } else if (reason != null) {
        outcome = new TaskOutcome.Killed(reason);
      } else {
        outcome = new TaskOutcome.Failed(error, !(error instanceof NotSerializableException));
      }
    }
    FetchFailure lost = task.fetchFailure();
    return lost == null || outcome instanceof TaskOutcome.Killed
        ? outcome
        : new TaskOutcome.FetchFailed(
            lost.shuffleId(), lost.executorId(), String.valueOf(lost.getMessage()));
  }

  private TaskOutcome compute(RunningTask task, long maxResultBytes) throws Exception {
    services.broadcasts().dischargeCollected();
    TaskMetrics metrics = task.metrics();
    long start = System.nanoTime();
    long cpuStart = metrics.cpuNanos();
    byte[] input = task.spec().input();

    if (input.length > 0) {
      task.splits().addAll(codecs.records().decode(input));
    }
    StageBody body = codecs.closures().decode(task.splits().bodyOr(task.stage().plan()));
    Node<Object> last = Lineage.receive(body.nodes(), task);
    task.begin(last.partitionCount());
    metrics.decodeNanos = System.nanoTime() - start;
    metrics.decodeCpuNanos = metrics.cpuNanos() - cpuStart;
    PartitionAction<Object, Object> action = Unchecked.cast(body.action());
    Object result = action.apply(last.iterator(task.partitionId(), task), task);
    if (body.action() instanceof StageBody.WriteShuffle) {
      return (TaskOutcome) result;
    }
    long computed = System.nanoTime();
    List<byte[]> pages = Pages.encode(result, codecs.records(), maxResultBytes);
    metrics.resultNanos = System.nanoTime() - computed;
    return pages.isEmpty()
        ? new TaskOutcome.ResultTooLarge()
        : new TaskOutcome.Succeeded(pages, 0, NOTHING);
  }

  /** Accumulators are read last, since completion listeners may add to them. */
  private TaskOutcome finish(RunningTask task, TaskOutcome outcome) {
    return task.accumulators().isEmpty() || !(outcome instanceof TaskOutcome.Succeeded computed)
        ? outcome
        : new TaskOutcome.Succeeded(
            computed.result(),
            computed.checksum(),
            Accumulators.encode(task.accumulators(), codecs.closures()));
  }

  /** Whether this executor holds output of the shuffle, and none of that is on disk. */
  public boolean isInMemory(int shuffleId) {
    SegmentStore store = services.shuffles().get(shuffleId);
    return store != null && !store.hasSpilled();
  }

  /** Answers another executor. It may read a disk, or first serialize a whole cached partition. */
  public Chunk serve(BlockRequest request) throws IOException {
    int id = (int) request.id();
    if (request.kind() == BlockRequest.Kind.SHUFFLE) {
      SegmentStore store = services.shuffles().get(id);
      if (store != null) {
        return store.chunk(request.range(), request);
      }
    } else if (request.kind() == BlockRequest.Kind.CACHE) {
      CachedPartition cached = services.cache().get(new PartitionId(id, request.partition()));
      if (cached != null) {
        return cached.chunk(request);
      }
    }
    throw new IOException("executor " + services.executorId() + " does not hold " + request);
  }

  /**
   * Gives the work of copying a partition from another executor into this one's cache, which yields
   * its bytes, or -1 if it failed. A {@link #removeCached} that comes after this call drops the
   * copy.
   */
  public LongSupplier prepareReplica(PartitionId id, String holder) {
    CachedPartition entry = services.cacheEntry(id, true);
    entry.retain();
    return () -> {
      try {
        return entry.fillIfEmpty(
            () ->
                CachedCopy.fetch(
                    id.node(), id.partition(), holder, services.peers(), services.storage()));
      } finally {
        entry.release();
      }
    };
  }

  /**
   * Gives the work of copying some map attempts' output from another executor. A {@link
   * #removeShuffle} that comes after this call drops the copy.
   */
  public Callable<?> prepareMove(int shuffleId, int reducers, Set<Long> attempts, String holder) {
    SegmentStore store = services.shuffleStore(shuffleId, reducers);
    return () -> {
      new ShuffleCopy(store, attempts, codecs.records()).fetch(shuffleId, holder, services.peers());
      return null;
    };
  }

  /** Hides a shuffle's output at once. The cleaner frees it, since that may wait for a disk. */
  public void removeShuffle(int shuffleId, Executor cleaner) {
    SegmentStore store = services.shuffles().remove(shuffleId);
    if (store != null) {
      cleaner.execute(store::free);
    }
  }

  /** Hides a node's cached partitions at once, and has the cleaner free them. */
  public void removeCached(int node, Executor cleaner) {
    for (PartitionId id : services.cache().keySet()) {
      CachedPartition removed = id.node() == node ? services.cache().remove(id) : null;
      if (removed != null) {
        cleaner.execute(removed::drop);
      }
    }
  }

  public void removeBroadcast(long id) {
    services.broadcasts().remove(id);
  }

  /** The partitions that are cached, or being cached. */
  public Map<PartitionId, CachedPartition> cache() {
    return Collections.unmodifiableMap(services.cache());
  }

  /** The bytes charged to the memory budget. */
  public long memoryUsed() {
    return services.storage().budget().used();
  }

  /** Deletes the local files. */
  @Override
  public void close() throws IOException {
    services.storage().disks().close();
  }
}
