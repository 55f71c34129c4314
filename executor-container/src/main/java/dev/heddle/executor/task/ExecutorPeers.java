package dev.heddle.executor.task;

import dev.heddle.dataflow.storage.BlockRequest;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.dataflow.storage.Peers;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.wire.Answer;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.Question;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkException;

/** The other processes, as tasks see them. */
final class ExecutorPeers implements Peers {
  private final BlockFetcher fetcher;
  private final Link<ExecutorMessage> driver;

  /** By task. The driver answers every question, if only once the task is killed. */
  private final Map<Long, CompletableFuture<List<String>>> unanswered = new ConcurrentHashMap<>();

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
  public CompletableFuture<Boolean> mayCommit(long taskId, boolean replaceable) {
    Question.Kind kind = replaceable ? Question.Kind.REPLACEABLE_COMMIT : Question.Kind.COMMIT;
    return ask(taskId, kind, "").handle((nothing, refusal) -> refusal == null);
  }

  @Override
  public CompletableFuture<List<String>> meet(long taskId, Meeting meeting, String message) {
    return ask(taskId, Question.Kind.valueOf(meeting.name()), message);
  }

  private CompletableFuture<List<String>> ask(long taskId, Question.Kind kind, String message) {
    CompletableFuture<List<String>> answer = new CompletableFuture<>();
    if (unanswered.putIfAbsent(taskId, answer) != null) {
      return CompletableFuture.failedFuture(
          new SparkException("Two threads of one task are at a barrier at once"));
    }
    Question.Builder question =
        Question.newBuilder().setTaskId(taskId).setKind(kind).setMessage(message);
    driver.send(ExecutorMessage.newBuilder().addQuestions(question).build());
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
