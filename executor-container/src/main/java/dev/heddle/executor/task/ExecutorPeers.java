package dev.heddle.executor.task;

import dev.heddle.dataflow.storage.BlockRequest;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.dataflow.storage.Peers;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.wire.CommitDecision;
import dev.heddle.protocol.wire.ExecutorMessage;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The other processes, as tasks see them. */
final class ExecutorPeers implements Peers {
  private final BlockFetcher fetcher;
  private final Link<ExecutorMessage> driver;
  private final Map<Long, CompletableFuture<Boolean>> undecidedCommits = new ConcurrentHashMap<>();

  ExecutorPeers(BlockFetcher fetcher, Link<ExecutorMessage> driver) {
    this.fetcher = fetcher;
    this.driver = driver;
  }

  @Override
  public CompletableFuture<Chunk> fetch(String peer, BlockRequest request) {
    return fetcher
        .fetch(ExecutorIds.parse(peer), Blocks.toWire(request))
        .thenApply(Blocks::fromWire);
  }

  @Override
  public CompletableFuture<Boolean> mayCommit(long taskId) {
    CompletableFuture<Boolean> decision = new CompletableFuture<>();
    undecidedCommits.put(taskId, decision);
    driver.send(ExecutorMessage.newBuilder().addCommitRequests(taskId).build());
    return decision;
  }

  void decide(CommitDecision decision) {
    CompletableFuture<Boolean> waiting = undecidedCommits.remove(decision.getTaskId());
    if (waiting != null) {
      waiting.complete(decision.getGranted());
    }
  }
}
