package dev.heddle.dataflow.task;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.TransferSettings;
import dev.heddle.dataflow.codec.Pages;
import dev.heddle.dataflow.context.MapOutputs;
import dev.heddle.dataflow.context.PartitionId;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.StageSpec;
import dev.heddle.dataflow.context.TaskSpec;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.shared.Broadcasts;
import dev.heddle.dataflow.shuffle.PlacementCheck;
import dev.heddle.dataflow.storage.BlockRequest;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.dataflow.storage.LocalDisks;
import dev.heddle.dataflow.storage.Peers;
import dev.heddle.dataflow.storage.Peers.Meeting;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Two workspaces and the least scheduler that can drive them, all on the calling thread. */
public final class InlineCluster implements Peers, AutoCloseable {
  /** Spills are written both ways. */
  private static final Settings PACKING_SOON =
      new Settings(Map.of(TransferSettings.PLAIN_SPILL_BYTES.key(), "1m"));

  public final Codecs codecs;
  public final Broadcasts broadcasts;
  public final List<Workspace> workspaces = new ArrayList<>();
  public final Map<Integer, MapOutputs> outputs = new HashMap<>();
  public final Map<PartitionId, String> cacheLocations = new HashMap<>();
  public final List<Long> checksums = new ArrayList<>();
  public long spilledBytes;
  public long shuffledRecords;

  /** Added to a partition's number to choose its executor. */
  public int rotation;

  public UnaryOperator<Chunk> network = chunk -> chunk;
  public LongFunction<List<byte[]>> broadcastPages =
      id -> {
        throw new UnsupportedOperationException("Tasks share the driver's JVM here");
      };
  public boolean grantsCommits = true;
  public boolean lastCommitWasReplaceable;

  private long nextTask;

  public InlineCluster(long memoryBytes, Path scratch) {
    codecs = Codecs.of(new Settings(Map.of()), getClass().getClassLoader());
    broadcasts = new Broadcasts(codecs.records(), java.lang.ref.Cleaner.create(), id -> {});
    for (String name : List.of("0", "1")) {
      // Each has codecs of its own, as it would in a JVM of its own.
      Codecs own = Codecs.of(new Settings(Map.of()), getClass().getClassLoader());
      workspaces.add(
          new Workspace(
              name, 1, 1, memoryBytes, new LocalDisks(List.of(scratch), PACKING_SOON), own, this));
    }
  }

  public <T> List<T> collect(Node<T> node) {
    List<T> all = new ArrayList<>();
    partitions(node).forEach(all::addAll);
    return all;
  }

  public <T> List<List<T>> partitions(Node<T> node) {
    return run(
        node,
        (records, task) -> {
          List<T> list = new ArrayList<>();
          // Pull the first record and have the rest pushed, to exercise both ways and the switch.
          if (records.hasNext()) {
            list.add(records.next());
          }
          records.hasNext();
          records.forEachRemaining(list::add);
          return list;
        });
  }

  public <T, R> List<R> run(Node<T> node, PartitionAction<T, R> action) {
    StagePlan plan = StagePlan.forResult(node, action, codecs);
    List<R> results = new ArrayList<>();
    for (int partition = 0; partition < plan.partitionCount(); partition++) {
      results.add(
          Unchecked.cast(Pages.decode(succeed(plan, partition).result(), codecs.records())));
    }
    return results;
  }

  /** Runs a map stage, again if it has run before, and accepts the new attempts. */
  public void runMapStage(Shuffle shuffle) {
    StagePlan plan = StagePlan.forShuffle(shuffle, codecs);
    long[] attempts = new long[plan.partitionCount()];
    List<String> executors =
        IntStream.range(0, attempts.length).mapToObj(this::executorOf).distinct().toList();
    int[] holders = new int[attempts.length];
    for (int partition = 0; partition < attempts.length; partition++) {
      checksums.add(succeed(plan, partition).checksum());
      attempts[partition] = nextTask;
      holders[partition] = executors.indexOf(executorOf(partition));
    }
    outputs.put(shuffle.id(), new MapOutputs(attempts, holders, executors, attempts.length));
  }

  private TaskOutcome.Succeeded succeed(StagePlan plan, int partition) {
    TaskOutcome outcome = attempt(plan, partition);
    if (outcome instanceof TaskOutcome.Failed failed) {
      throw Unchecked.rethrow(failed.error());
    }
    if (outcome instanceof TaskOutcome.Succeeded succeeded) {
      return succeeded;
    }
    throw new IllegalStateException(outcome.toString());
  }

  public TaskOutcome attempt(StagePlan plan, int partition) {
    for (Shuffle shuffle : plan.inputShuffles()) {
      if (!outputs.containsKey(shuffle.id())) {
        runMapStage(shuffle);
      }
    }
    String executor = executorOf(partition);
    Workspace workspace = workspaces.get(Integer.parseInt(executor));
    RunningTask task =
        workspace.prepare(
            new StageSpec(0, 0, () -> new StageSpec.Contents(plan.bytes(), outputs, Map.of())),
            new TaskSpec(++nextTask, partition, 0, plan.input(partition).bytes(), cacheLocations));
    TaskOutcome outcome = workspace.run(task, Long.MAX_VALUE);
    task.newlyCached().forEach(cached -> cacheLocations.put(cached, executor));
    spilledBytes += task.metrics().spilledBytes;
    shuffledRecords += task.metrics().shuffleWriteRecords;
    return outcome;
  }

  private String executorOf(int partition) {
    return Integer.toString((partition + rotation) % workspaces.size());
  }

  @Override
  public CompletableFuture<Chunk> fetch(String peer, BlockRequest request) {
    try {
      return CompletableFuture.completedFuture(
          network.apply(workspaces.get(Integer.parseInt(peer)).serve(request)));
    } catch (IOException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  @Override
  public List<byte[]> fetchBroadcast(long id, long bytes) {
    return broadcastPages.apply(id);
  }

  @Override
  public CompletableFuture<Boolean> mayCommit(long taskId, boolean replaceable) {
    lastCommitWasReplaceable = replaceable;
    return CompletableFuture.completedFuture(grantsCommits);
  }

  @Override
  public CompletableFuture<List<String>> judgeKeys(long taskId, byte[] question) {
    return CompletableFuture.supplyAsync(
        () -> PlacementCheck.answer(question, codecs.closures(), codecs.records(), true),
        work -> new Thread(work).start());
  }

  @Override
  public CompletableFuture<?> replicate(long taskId, int node, int partition, int copies) {
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public CompletableFuture<List<String>> meet(long taskId, Meeting meeting, String message) {
    throw new UnsupportedOperationException("Tasks run one after another here");
  }

  @Override
  public void close() throws IOException {
    for (Workspace workspace : workspaces) {
      workspace.close();
    }
  }
}
