package dev.heddle.executor.task;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.heddle.dataflow.codec.Pages;
import dev.heddle.dataflow.storage.BlockRequest;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.dataflow.storage.Peers;
import dev.heddle.dataflow.storage.Peers.Meeting;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.message.SharedBlock;
import dev.heddle.protocol.wire.Answer;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.CachedBlock;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.Question;
import dev.heddle.protocol.wire.ResultPage;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.apache.spark.SparkException;

/** The other processes, as tasks see them. */
final class ExecutorPeers implements Peers {
  private final BlockFetcher fetcher;
  private final Relay relay;
  private final Link<ExecutorMessage> driver;

  /** The open question of each task. The driver answers all, some only when the task is killed. */
  private final Map<Long, CompletableFuture<List<String>>> unanswered = new ConcurrentHashMap<>();

  ExecutorPeers(BlockFetcher fetcher, Relay relay, Link<ExecutorMessage> driver) {
    this.fetcher = fetcher;
    this.relay = relay;
    this.driver = driver;
  }

  @Override
  public CompletableFuture<Chunk> fetch(String peer, BlockRequest request) {
    return fetcher
        .fetch(ExecutorIds.parse(peer), Blocks.toWire(request))
        .thenApply(Blocks::fromWire);
  }

  @Override
  public List<byte[]> fetchBroadcast(long id, long bytes) throws IOException, InterruptedException {
    return relay.fetch(new SharedBlock(BlockKind.BROADCAST, id), bytes);
  }

  @Override
  public CompletableFuture<Boolean> mayCommit(long taskId, boolean replaceable) {
    Question.Kind kind = replaceable ? Question.Kind.REPLACEABLE_COMMIT : Question.Kind.COMMIT;
    return ask(taskId, Question.newBuilder().setKind(kind))
        .handle((nothing, refusal) -> refusal == null);
  }

  @Override
  public CompletableFuture<List<String>> meet(long taskId, Meeting meeting, String message) {
    return ask(
        taskId,
        Question.newBuilder().setKind(Question.Kind.valueOf(meeting.name())).setMessage(message));
  }

  @Override
  public CompletableFuture<List<String>> judgeKeys(long taskId, byte[] question) {
    return ask(
        taskId,
        Question.newBuilder()
            .setKind(Question.Kind.KEYS)
            .setKeys(UnsafeByteOperations.unsafeWrap(question)));
  }

  @Override
  public CompletableFuture<?> replicate(long taskId, int node, int partition, int copies) {
    return ask(
        taskId,
        Question.newBuilder()
            .setKind(Question.Kind.REPLICATE)
            .setBlock(CachedBlock.newBuilder().setDatasetId(node).setPartition(partition))
            .setCopies(copies));
  }

  /** Sends a large result, emptying the list, or returns false if the driver does not want it. */
  boolean sendResult(long taskId, List<byte[]> pages) throws InterruptedException {
    try {
      ask(taskId, Question.newBuilder().setKind(Question.Kind.RESULT).setBytes(Pages.size(pages)))
          .get();
    } catch (ExecutionException refused) {
      return false;
    }
    Collections.reverse(pages);
    while (!pages.isEmpty()) {
      ByteString data = UnsafeByteOperations.unsafeWrap(pages.remove(pages.size() - 1));
      ResultPage.Builder page = ResultPage.newBuilder().setTaskId(taskId).setData(data);
      driver.send(ExecutorMessage.newBuilder().setPage(page).build());
    }
    return true;
  }

  private CompletableFuture<List<String>> ask(long taskId, Question.Builder question) {
    CompletableFuture<List<String>> answer = new CompletableFuture<>();
    if (unanswered.putIfAbsent(taskId, answer) != null) {
      return CompletableFuture.failedFuture(
          new SparkException("Two threads of one task are at a barrier at once"));
    }
    driver.send(ExecutorMessage.newBuilder().addQuestions(question.setTaskId(taskId)).build());
    return answer;
  }

  void receive(Answer answer) {
    CompletableFuture<List<String>> waiting = unanswered.remove(answer.getTaskId());
    if (waiting == null) {
      return;
    }
    if (answer.getRefusal().isEmpty()) {
      waiting.complete(answer.getValuesList());
    } else {
      waiting.completeExceptionally(new SparkException(answer.getRefusal()));
    }
  }
}
